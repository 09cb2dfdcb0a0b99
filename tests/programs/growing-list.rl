// Puts n cells in front of x.
(n x) -> (n x) with (i)

start: entry
  i ^= '0
  goto loop

loop: fi i = '0 from start else loop
  x <- ('a . x)
  i += '1
  if i = n goto stop else loop

stop: from loop
  i ^= n
  exit
