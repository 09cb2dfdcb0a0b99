// Counts to ten million, and keeps nothing else.
() -> (n)

start: entry
  n ^= '0
  goto loop

loop: fi n = '0 from start else loop
  n += '1
  if n > '9999999 goto stop else loop

stop: from loop
  exit
