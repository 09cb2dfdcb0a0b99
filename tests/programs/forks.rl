// Tests x, n times over.
(n x) -> (n x) with (i)

start: entry
  i ^= '0
  goto loop

loop: fi i = '0 from start else join
  if x goto yes else no

yes: from loop
  goto join

no: from loop
  goto join

join: fi x from yes else no
  i += '1
  if i = n goto stop else loop

stop: from join
  i ^= n
  exit
