// The interpreter of a small reversible language. A program is a list of instructions that work on
// two numbers, x and y:
//
//   (add . 5)   adds 5 to x          (sub . 5)   takes 5 from x
//   (add . y)   adds y to x          (sub . y)   takes y from x
//   (add . x)   adds x to y          (sub . x)   takes x from y
//
// The program is returned unchanged, since a reversible interpreter may erase nothing.

(Program x y) -> (Program x y) with (Done Sign What)

start: entry
  goto loop

// Each instruction is taken off Program, carried out, and put on Done.
loop: fi Done from next else start
  if Program goto fetch else rewind

fetch: from loop
  ((Sign . What) . Program) <- Program
  if What = 'x goto by_x else not_x

next: fi What = 'x from by_x_done else not_x_done
  Done <- ((Sign . What) . Done)
  goto loop

// At the end, the instructions go back to where they were.
rewind: fi Program from put_back else loop
  if Done goto put_back else stop

put_back: from rewind
  (What . Done) <- Done
  Program <- (What . Program)
  goto rewind

stop: from rewind
  exit

// The instructions. Each `if` has a `fi` with the same test, which joins its two arms again.
by_x: from fetch
  if Sign = 'add goto add_x else sub_x

add_x: from by_x
  y += x
  goto by_x_done

sub_x: from by_x
  y -= x
  goto by_x_done

by_x_done: fi Sign = 'add from add_x else sub_x
  goto next

not_x: from fetch
  if What = 'y goto by_y else by_number

not_x_done: fi What = 'y from by_y_done else by_number_done
  goto next

by_y: from not_x
  if Sign = 'add goto add_y else sub_y

add_y: from by_y
  x += y
  goto by_y_done

sub_y: from by_y
  x -= y
  goto by_y_done

by_y_done: fi Sign = 'add from add_y else sub_y
  goto not_x_done

by_number: from not_x
  if Sign = 'add goto add_number else sub_number

add_number: from by_number
  x += What
  goto by_number_done

sub_number: from by_number
  x -= What
  goto by_number_done

by_number_done: fi Sign = 'add from add_number else sub_number
  goto not_x_done
