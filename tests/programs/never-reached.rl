(x y) -> (x y) with (t)

main: entry
  x += y
  exit

island: from island
  t <- y
  goto island
