// tag depends on the path, and same does not.
(d) -> (d tag same)

top: entry
  if d goto yes else no

yes: from top
  tag ^= 'a
  goto join

no: from top
  goto join

join: fi d from yes else no
  same ^= '1
  exit
