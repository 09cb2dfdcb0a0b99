// Adds p(x) to y by Horner's rule; the coefficients come highest first. The partial sums are kept
// on a list, and taken back once y has the result. For known coefficients both loops unroll.
(coefficients x y) -> (coefficients x y) with (c seen sum sums)

start: entry
  sum ^= '0
  goto up

up: fi seen from push else start
  if coefficients goto push else top

push: from up
  (c . coefficients) <- coefficients
  sums <- (sum . sums)
  sum ^= hd sums * x + c
  seen <- (c . seen)
  goto up

top: from up
  y += sum
  goto down

down: fi coefficients from pop else top
  if seen goto pop else done

pop: from down
  (c . seen) <- seen
  sum ^= hd sums * x + c
  (sum . sums) <- sums
  coefficients <- (c . coefficients)
  goto down

done: from down
  sum ^= '0
  exit
