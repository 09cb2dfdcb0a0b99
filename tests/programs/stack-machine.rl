// Adds the square of x to y, as a residual of an interpreter would: the variables stay in a list,
// and the square is computed, used and uncomputed, once across a test.
(x y) -> (x y) with (store a b t)

start: entry
  store <- (x . (y . 'nil))
  t ^= hd store > '0
  if t goto square else idle

square: from start
  t ^= hd store > '0
  (a . store) <- store
  t ^= a * a
  (b . store) <- store
  b += t
  store <- (b . store)
  t ^= a * a
  store <- (a . store)
  t ^= hd store > '0
  goto done

idle: from start
  goto done

done: fi t from square else idle
  t ^= hd store > '0
  (x . (y . 'nil)) <- store
  exit
