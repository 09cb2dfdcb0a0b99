// Lists the negations of Steps, backward. Numbers are modulo 2^64, so adding those undoes them.
(Steps) -> (Steps) with (Done N M)

start: entry
  goto loop

loop: fi Done from loop else start
  (N . Steps) <- Steps
  M ^= '0 - N
  N ^= '0 - M
  Done <- (M . Done)
  if Steps goto loop else stop

stop: from loop
  Steps <- Done
  exit
