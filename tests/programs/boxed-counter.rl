// Reverses a list, and counts its cells inside a pair.
(l) -> (k box) with (h n)

start: entry
  box ^= '(0)
  goto loop

loop: fi !k from start else move
  if l goto move else stop

move: from loop
  (h . l) <- l
  k <- (h . k)
  (n . 'nil) <- box
  n += '1
  box <- (n . 'nil)
  goto loop

stop: from loop
  exit
