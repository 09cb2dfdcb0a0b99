// The n-th pair of Fibonacci numbers. The pair tells n, so n can be given up, and the inverse
// finds it again.
(n) -> (a b)

start: entry
  a ^= '0
  b ^= '1
  goto loop

loop: fi a = '0 from start else step
  if n > '0 goto step else done

step: from loop
  a += b
  (a . b) <- (b . a)
  n -= '1
  goto loop

done: from loop
  n ^= '0
  exit
