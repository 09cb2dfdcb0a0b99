// The inverse renames k just after it has tested it.
(n l) -> (n l k) with (u)

start: entry
  (k . n) <- (n . k)
  goto loop

loop: fi !k from start else move
  if !l goto stop else move

move: from loop
  (u . l) <- l
  k <- (u . k)
  goto loop

stop: from loop
  exit
