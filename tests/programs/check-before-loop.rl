// Without its assertion, this would run for ever where t is not nil.
(t n) -> (n)

start: entry
  assert(!t)
  goto loop

loop: fi n = '0 from start else loop
  n += '1
  if !t goto stop else loop

stop: from loop
  exit
