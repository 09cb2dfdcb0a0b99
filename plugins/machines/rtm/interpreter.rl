// An interpreter of reversible Turing machines.
//
// A rule is (From . (Action . To)), where Action is (read . write), LEFT, RIGHT or STAY. The
// machine is taken to be well formed, and is returned unchanged, as reversibility demands.
//
// Q is the state and S the symbol under the head. S_left and S_right hold the cells on either
// side, nearest first. Neither ends in a blank, so that each tape has just one form.
//
// Everything that touches the tape is its own mirror image: read backwards, `start` is `stop`,
// `clear` is `write`, and `put` is `take`. That is why the inverse of this program specializes to
// the same text. For k tapes, `start`, `clear` and `put` are repeated from tape 1 to tape k, and
// their mirror images from k to 1.

(Start Final Rules S_right) -> (Start Final Rules S_right)
  with (Q S S_left Seen Rule From Action To)

start: entry
  Q ^= Start
  S ^= 'BLANK
  goto pass

// Each pass offers every rule in turn, moving it from Rules to Seen. No rule enters the start
// state, so only the first pass begins there.
pass: fi Q = Start from start else passed
  goto scan

scan: fi Seen from next else pass
  if Q = hd (hd Rules) || Q = tl (tl (hd Rules)) goto fetch else next

next: fi Q = hd (hd Rules) || Q = tl (tl (hd Rules)) from restore else scan
  (Rule . Rules) <- Rules
  Seen <- (Rule . Seen)
  if Rules goto scan else rewind

rewind: fi Rules from rewind else next
  (Rule . Seen) <- Seen
  Rules <- (Rule . Rules)
  if Seen goto rewind else passed

passed: from rewind
  if Q = Final goto stop else pass

stop: from passed
  S ^= 'BLANK
  Q ^= Final
  exit

// A rule that leaves or enters the current state. Whether it applied can be told afterwards,
// because the machine is backward deterministic.
fetch: from scan
  Rule ^= hd Rules
  (From . (Action . To)) <- Rule
  if Action = 'LEFT || Action = 'RIGHT || Action = 'STAY goto shift else symbol

restore: fi Action = 'LEFT || Action = 'RIGHT || Action = 'STAY from shifted else written
  Rule <- (From . (Action . To))
  Rule ^= hd Rules
  goto next

// A symbol rule.
symbol: from fetch
  if Q = From && S = hd Action goto clear else written

clear: from symbol
  Q ^= From
  S ^= hd Action
  goto write

write: from clear
  S ^= tl Action
  Q ^= To
  goto written

written: fi Q = To && S = tl Action from write else symbol
  goto restore

// A shift rule puts S on the side that the head leaves, and takes S from the other side.
shift: from fetch
  if Q = From goto put else shifted

put: from shift
  Q ^= From
  if Action = 'STAY goto put_done else put_side

put_side: from put
  if Action = 'LEFT goto put_right else put_left

// A blank at the very end is dropped, not stored.
put_right: from put_side
  if S_right = 'nil && S = 'BLANK goto put_right_end else put_right_cell

put_right_end: from put_right
  S ^= 'BLANK
  goto put_right_done

put_right_cell: from put_right
  S_right <- (S . S_right)
  goto put_right_done

put_right_done: fi S_right = 'nil from put_right_end else put_right_cell
  goto put_side_done

put_left: from put_side
  if S_left = 'nil && S = 'BLANK goto put_left_end else put_left_cell

put_left_end: from put_left
  S ^= 'BLANK
  goto put_left_done

put_left_cell: from put_left
  S_left <- (S . S_left)
  goto put_left_done

put_left_done: fi S_left = 'nil from put_left_end else put_left_cell
  goto put_side_done

put_side_done: fi Action = 'LEFT from put_right_done else put_left_done
  goto put_done

put_done: fi Action = 'STAY from put else put_side_done
  goto take

take: from put_done
  if Action = 'STAY goto take_done else take_side

take_side: from take
  if Action = 'LEFT goto take_left else take_right

// Beyond the end there are blanks without end.
take_left: from take_side
  if S_left = 'nil goto take_left_end else take_left_cell

take_left_end: from take_left
  S ^= 'BLANK
  goto take_left_done

take_left_cell: from take_left
  (S . S_left) <- S_left
  goto take_left_done

take_left_done: fi S_left = 'nil && S = 'BLANK from take_left_end else take_left_cell
  goto take_side_done

take_right: from take_side
  if S_right = 'nil goto take_right_end else take_right_cell

take_right_end: from take_right
  S ^= 'BLANK
  goto take_right_done

take_right_cell: from take_right
  (S . S_right) <- S_right
  goto take_right_done

take_right_done: fi S_right = 'nil && S = 'BLANK from take_right_end else take_right_cell
  goto take_side_done

take_side_done: fi Action = 'LEFT from take_left_done else take_right_done
  goto take_done

take_done: fi Action = 'STAY from take else take_side_done
  Q ^= To
  goto shifted

shifted: fi Q = To from take_done else shift
  goto restore
