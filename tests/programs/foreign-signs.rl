(x y) -> (x y) with (t)
a: entry
  t ^= x <= y
  x += y % '2
  x <=> y
  if x != y
    goto b else c
b: from a // not: from x
  y += x >= '1
  goto d
c: from a
  goto d
d: fi x from b else c
  exit
