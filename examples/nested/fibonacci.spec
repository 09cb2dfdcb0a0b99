// Counts z down to 0, and leaves the Fibonacci numbers z and z + 1 in x and y.
Program = '(seq
  (add y (number 1))
  (from (equal (get x) (number 0))
    (skip)
    (seq (add x (get y)) (seq (swap x y) (sub z (number 1))))
    (equal (get z) (number 0))))

x = '0
y = '0
z = '10
