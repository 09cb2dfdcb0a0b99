// The arm `never` fails. An assertion in place of the test before it would be one step more.
(x y) -> (x y)

start: entry
  if x goto inner else done

inner: from start
  if y goto done else never

never: fi 'nil from inner else never
  goto never

done: fi x from inner else start
  exit
