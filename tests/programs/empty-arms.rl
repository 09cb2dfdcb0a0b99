// Both arms are empty, but the two tests must still agree.
(s d) -> (s d)

top: entry
  if s && d goto yes else no

yes: from top
  goto join

no: from top
  goto join

join: fi d from yes else no
  exit
