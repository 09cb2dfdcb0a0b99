// Would stop after 2^64 turns.
(S_right) -> (S_right n)

start: entry
  n ^= '0
  goto loop

loop: fi n = '0 from start else loop
  n += '1
  if n = '0 goto stop else loop

stop: from loop
  exit
