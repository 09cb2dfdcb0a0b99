// Leaves the whole square root of x in y, and the remainder in x.
Program = '(seq
  (from (equal (get y) (number 0))
    (skip)
    (add y (number 1))
    (less (get x) (times (plus (get y) (number 1)) (plus (get y) (number 1)))))
  (sub x (times (get y) (get y))))

x = '150
y = '0
z = '0
