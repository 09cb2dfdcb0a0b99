// With s nil, only the false arm is left.
(s d) -> (s d)

top: entry
  if d goto yes else no

yes: from top
  assert(s)
  goto join

no: from top
  goto join

join: fi d from yes else no
  exit
