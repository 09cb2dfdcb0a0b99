(x x) -> (x t) with (t)
a: entry
  x += x
  (t . t) <- z
  goto b
b: from c
  goto nowhere
c: entry
  goto b
b: from a
  goto a
