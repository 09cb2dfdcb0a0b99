// Puts x and y in order. Nothing may be forgotten, so z tells whether they have changed places.
Program = '(if (less (get y) (get x))
  (seq (swap x y) (add z (number 1)))
  (skip)
  (equal (get z) (number 1)))

x = '7
y = '2
z = '0
