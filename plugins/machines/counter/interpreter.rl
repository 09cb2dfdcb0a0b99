// An interpreter of reversible counter machines.
//
// A rule is (From . (Action . To)), where Action is ZERO, POSITIVE, INC or DEC. Q is the state and
// C the counter. With k counters, Action is a tuple that says KEEP for all but one of them, the
// tests must hold for each, and the blocks `count…` are repeated for each.

(Start Final Rules C) -> (Start Final Rules C) with (Q Seen Rule From Action To)

start: entry
  Q ^= Start
  goto pass

// Each pass offers every rule in turn, moving it from Rules to Seen.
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
  Q ^= Final
  exit

// DEC needs a positive counter before it, as INC leaves one after it.
fetch: from scan
  Rule ^= hd Rules
  (From . (Action . To)) <- Rule
  if Q = From && (!(Action = 'ZERO) || C = '0)
      && (!(Action = 'POSITIVE || Action = 'DEC) || !(C = '0))
    goto count else restore

count: from fetch
  Q ^= From
  if Action = 'INC goto count_up else count_not_up

count_up: from count
  C += '1
  goto count_done

count_not_up: from count
  if Action = 'DEC goto count_down else count_not_up_done

count_down: from count_not_up
  C -= '1
  goto count_not_up_done

count_not_up_done: fi Action = 'DEC from count_down else count_not_up
  goto count_done

count_done: fi Action = 'INC from count_up else count_not_up_done
  Q ^= To
  goto restore

restore: fi Q = To && (!(Action = 'ZERO) || C = '0)
      && (!(Action = 'POSITIVE || Action = 'INC) || !(C = '0))
    from count_done else fetch
  Rule <- (From . (Action . To))
  Rule ^= hd Rules
  goto next
