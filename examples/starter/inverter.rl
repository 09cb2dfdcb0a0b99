// The inverter of that language: it lists the instructions backward, and exchanges add and sub.
// Its inputs tell Volte which variables of a store make up a program.

(Program) -> (Program) with (Inverse What)

start: entry
  goto loop

loop: fi Inverse from next else start
  if Program goto fetch else stop

fetch: from loop
  if hd (hd Program) = 'add goto add else sub

add: from fetch
  (('add . What) . Program) <- Program
  Inverse <- (('sub . What) . Inverse)
  goto next

sub: from fetch
  (('sub . What) . Program) <- Program
  Inverse <- (('add . What) . Inverse)
  goto next

next: fi hd (hd Inverse) = 'sub from add else sub
  goto loop

stop: from loop
  Program <- Inverse
  exit
