// Either l or n tells the two paths apart.
(d) -> (d l n)

top: entry
  if d goto yes else no

yes: from top
  l ^= '(a b)
  n ^= '1
  goto join

no: from top
  n ^= '2
  goto join

join: fi d from yes else no
  exit
