// One arm renames n just before the join tests it.
(n x m) -> (n x m u)

start: entry
  if !(!n) goto join else hide

hide: from start
  u <- (x . n)
  if '1 goto yes else no

yes: from hide
  goto show

no: from hide
  goto show

show: fi !('1 = m) from yes else no
  (x . n) <- u
  goto join

join: fi !(!n) from start else show
  exit
