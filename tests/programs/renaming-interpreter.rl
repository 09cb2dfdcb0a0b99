// Adds each number of Steps to its input. Its output has another name.
(Steps In) -> (Steps Out) with (Done N)

start: entry
  goto loop

loop: fi Done from loop else start
  (N . Steps) <- Steps
  In += N
  Done <- (N . Done)
  if Steps goto loop else rewind

rewind: fi Steps from rewind else loop
  (N . Done) <- Done
  Steps <- (N . Steps)
  if Done goto rewind else stop

stop: from rewind
  Out <- In
  exit
