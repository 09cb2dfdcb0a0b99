// An interpreter for ARL, written in ARL.
//
// Program is a syntax tree, as `volte convert FILE.rl --to spec` prints it, and is returned as it
// came. Value is the list of the program's inputs at the start, and of its outputs at the end.
//
// No variable holds both a part of the program and one of its values. So when Program is known, a
// specializer does all the steps on the first three rows of variables below, which are static,
// and leaves those on the last row, which are dynamic. Each dynamic step has its inverse here as
// well, so running this interpreter backward is like running it on the inverse program.
(Program Value) -> (Program Value)
with (
  Inputs Outputs Temporaries Blocks Block PassedBlocks From To
  Task Kind Args Parts Parent Path Undo Op Yes No
  Order Declare Name Names PassedNames
  X Values PassedValues Stack A B Used
)

// 1. Blocks
//
// Between two blocks, From and To are their labels. Both are nil outside the program.
//
// The variables are kept in the order of their declaration, but those in Order come first. A
// program and its inverse declare theirs in different orders, and a residual shows the order. So
// `volte experiment` sets Order to the inputs and outputs, sorted.

start: entry
  ('arl . (Inputs . (Outputs . (Temporaries . Blocks)))) <- Program
  Declare ^= 'then . (('then . (('declare . Inputs) . ('declare . Outputs)))
    . ('then . (('declare . Temporaries) . ('declare . Order))))
  Stack <- ('nil . Stack)
  goto next

next: fi !To from start else left
  goto find

// A turn only moves a block from one list to the other, so a specializer can jump over it.
find: fi !PassedBlocks from next else find
  (Block . Blocks) <- Blocks
  PassedBlocks <- (Block . PassedBlocks)
  if hd hd PassedBlocks = To || (!To && hd hd tl hd PassedBlocks = 'entry) goto enter else find

// A block is (label come-from steps jump). Its come-from clears From, and its jump sets To.
enter: from find
  (Block . PassedBlocks) <- PassedBlocks
  To ^= From && hd Block
  Task ^= 'then . (hd tl Block . ('then . (('steps . hd tl tl Block) . hd tl tl tl Block)))
  goto arrive

leave: from finished
  Task ^= 'then . (hd tl Block . ('then . (('steps . hd tl tl Block) . hd tl tl tl Block)))
  From ^= To && hd Block
  PassedBlocks <- (Block . PassedBlocks)
  goto rewind

rewind: fi hd hd PassedBlocks = From || (!To && hd hd tl tl tl hd PassedBlocks = 'exit)
  from leave else rewind
  (Block . PassedBlocks) <- PassedBlocks
  Blocks <- (Block . Blocks)
  if !PassedBlocks goto left else rewind

left: from rewind
  if !To goto stop else next

stop: from left
  ('nil . Stack) <- Stack
  Declare ^= 'then . (('then . (('declare . Inputs) . ('declare . Outputs)))
    . ('then . (('declare . Temporaries) . ('declare . Order))))
  Program <- ('arl . (Inputs . (Outputs . (Temporaries . Blocks))))
  exit

// 2. Tasks
//
// A task is (Kind . Args): a piece of syntax, or a job that this interpreter sets itself. It is
// either an action, which is done at once, or has two parts, which are tasks again. Path holds the
// tasks that are under way. While Undo is true, parts are taken in the reverse order, and actions
// are done backward.
//
// A task with parts is visited twice. The first visit computes Parts with ^=, and the second, when
// both parts are done, clears it with the same step.

onward: fi hd hd Path = 'first from descend else cross
  goto arrive

arrive: fi !Path from enter else onward
  goto visit

visit: fi Parts from ascend else arrive
  Kind ^= hd Task
  Args ^= tl Task
  if Kind = 'do goto act else is_then

visited: fi Kind = 'do from acted else planned
  Args ^= tl Task
  Kind ^= hd Task
  if Parts goto descend else finished

descend: from visited
  Parent <- Task
  Task ^= Undo && tl Parts || hd Parts
  Path <- (('first . (Parent . Parts)) . Path)
  goto onward

finished: from visited
  if !Path goto leave else return

return: from finished
  if hd hd Path = 'first goto cross else ascend

cross: from return
  (('first . (Parent . Parts)) . Path) <- Path
  Task ^= Undo && tl Parts || hd Parts
  Task ^= Undo && hd Parts || tl Parts
  Path <- (('second . (Parent . Parts)) . Path)
  goto onward

ascend: from return
  (('second . (Parent . Parts)) . Path) <- Path
  Task ^= Undo && hd Parts || tl Parts
  Task <- Parent
  goto visit

// 3. The parts of each task
//
// From here on, the text is a series of cases. The block is_x closes the case before it, and asks
// whether x applies. The tasks (skip), (steps) and (declare) have no case, and do nothing.

// (then a . b) is a, and then b.
is_then: from visit
  if Kind = 'then goto then else is_undo
then: from is_then
  Parts ^= Args
  goto is_undo

// (undo . task) is the task, backward.
is_undo: fi Kind = 'then from then else is_then
  if Kind = 'undo goto undo else is_steps
undo: from is_undo
  Undo ^= 'true
  Parts ^= Args . '(skip)
  goto is_steps

// (steps a b …) is each in turn.
is_steps: fi Kind = 'undo from undo else is_undo
  if Kind = 'steps && Args goto steps else is_leaf
steps: from is_steps
  Parts ^= hd Args . ('steps . tl Args)
  goto is_leaf

// An expression or a pattern pushes its value. (var x) copies x, (place x) empties it, and
// (quote v) is a constant.
is_leaf: fi Kind = 'steps && Args from steps else is_steps
  if Kind = 'var || Kind = 'place || Kind = 'quote goto leaf else is_binary
leaf: from is_leaf
  Parts ^= '(do push) . ('do . Task)
  goto is_binary

// (binary operator a b) keeps its operands, since undoing it takes them again.
is_binary: fi Kind = 'var || Kind = 'place || Kind = 'quote from leaf else is_leaf
  if Kind = 'binary goto binary else is_unary
binary: from is_binary
  Parts ^= ('then . (hd tl Args . hd tl tl Args)) . ('then . ('(do load) . ('do . Args)))
  goto is_unary

// (unary operator a) has nil for its second operand.
is_unary: fi Kind = 'binary from binary else is_binary
  if Kind = 'unary goto unary else is_pair
unary: from is_unary
  Parts ^= ('then . (hd tl Args . '(do push))) . ('then . ('(do load) . ('do . Args)))
  goto is_pair

// (pair p q) is a pattern, and keeps nothing.
is_pair: fi Kind = 'unary from unary else is_unary
  if Kind = 'pair goto pair else is_replace
pair: from is_pair
  Parts ^= ('then . (hd Args . hd tl Args)) . '(do join)
  goto is_replace

// (replace p q) builds q. To match p is to build it backward.
is_replace: fi Kind = 'pair from pair else is_pair
  if Kind = 'replace goto replace else is_update
replace: from is_replace
  Parts ^= hd tl Args . ('undo . hd Args)
  goto is_update

// (update operator x e) computes e, uses it, and uncomputes it.
is_update: fi Kind = 'replace from replace else is_replace
  if Kind = 'update goto update else is_test
update: from is_update
  Parts ^= hd tl tl Args . ('then . (('do . Args) . ('undo . hd tl tl Args)))
  goto is_test

// So do (assert e), (if e yes no) and (fi e yes no).
is_test: fi Kind = 'update from update else is_update
  if Kind = 'assert || Kind = 'if || Kind = 'fi goto test else is_link
test: from is_test
  Parts ^= hd Args . ('then . (('do . Task) . ('undo . hd Args)))
  goto is_link

// (goto label) and (from label) need no parts.
is_link: fi Kind = 'assert || Kind = 'if || Kind = 'fi from test else is_test
  if Kind = 'goto || Kind = 'from goto link else is_begin
link: from is_link
  To ^= Kind = 'goto && hd Args
  From ^= Kind = 'from && hd Args
  goto is_begin

// (entry) makes the variables, and matches Value against the list of the inputs.
is_begin: fi Kind = 'goto || Kind = 'from from link else is_link
  if Kind = 'entry goto begin else is_end
begin: from is_begin
  Parts ^= Declare . ('undo . ('list . Inputs))
  goto is_end

// (exit) builds the list of the outputs, and gives up the variables, which must then be nil.
is_end: fi Kind = 'entry from begin else is_begin
  if Kind = 'exit goto end else is_declare
end: from is_end
  Parts ^= ('list . Outputs) . ('undo . Declare)
  goto is_declare

// (declare x y …) makes these variables, the last one first.
is_declare: fi Kind = 'exit from end else is_end
  if Kind = 'declare && Args goto declare else is_list
declare: from is_declare
  Parts ^= ('declare . tl Args) . ('do . ('make . Args))
  goto is_list

// (list x y …) is the pattern (x . (y . … 'nil)).
is_list: fi Kind = 'declare && Args from declare else is_declare
  if Kind = 'list goto list else planned
list: from is_list
  Parts ^= Args && (('then . (('place . Args) . ('list . tl (Args || '(nil))))) . '(do join))
    || '((quote nil) . (skip))
  goto planned

planned: fi Kind = 'list from list else is_list
  goto visited

// 4. Actions
//
// An action is (do Op …). The values being computed form a stack, whose top is Value and whose
// rest is Stack. The program's variables are two lists: their names are in Names, and their values
// in Values.

act: from visit
  Op ^= hd Args
  goto is_push

// A push leaves nil in Value, and a pop fails unless it finds nil there.
is_push: from act
  if Op = 'push && !Undo goto push else is_pop
push: from is_push
  Stack <- (Value . Stack)
  goto is_pop

is_pop: fi Op = 'push && !Undo from push else is_push
  if Op = 'push && Undo goto pop else is_load
pop: from is_pop
  (Value . Stack) <- Stack
  goto is_load

// The two top values become the operands A and B. The earlier operands are put by in Used.
is_load: fi Op = 'push && Undo from pop else is_pop
  if Op = 'load && !Undo goto load else is_unload
load: from is_load
  ((A . Stack) . (B . Used)) <- (Stack . (Value . (A . (B . Used))))
  goto is_unload

is_unload: fi Op = 'load && !Undo from load else is_load
  if Op = 'load && Undo goto unload else is_join
unload: from is_unload
  (Stack . (Value . (A . (B . Used)))) <- ((A . Stack) . (B . Used))
  goto is_join

// The two top values become one pair.
is_join: fi Op = 'load && Undo from unload else is_unload
  if Op = 'join && !Undo goto join else is_split
join: from is_join
  (X . Stack) <- Stack
  Value <- (X . Value)
  goto is_split

is_split: fi Op = 'join && !Undo from join else is_join
  if Op = 'join && Undo goto split else is_make
split: from is_split
  (X . Value) <- Value
  Stack <- (X . Stack)
  goto is_make

// A new variable is nil.
is_make: fi Op = 'join && Undo from split else is_split
  if Op = 'make && !Undo goto make else is_unmake
make: from is_make
  Name ^= hd tl Args
  Names <- (Name . Names)
  Values <- ('nil . Values)
  goto is_unmake

is_unmake: fi Op = 'make && !Undo from make else is_make
  if Op = 'make && Undo goto unmake else is_quote
unmake: from is_unmake
  ('nil . Values) <- Values
  (Name . Names) <- Names
  Name ^= hd tl Args
  goto is_quote

// A step with ^= is its own inverse, so the next cases serve in both directions.
is_quote: fi Op = 'make && Undo from unmake else is_unmake
  if Op = 'quote goto quote else is_check
quote: from is_quote
  Value ^= hd tl Args
  goto is_check

is_check: fi Op = 'quote from quote else is_quote
  if Op = 'assert goto check else is_head
check: from is_check
  assert(Value)
  goto is_head

is_head: fi Op = 'assert from check else is_check
  if Op = 'hd goto head else is_tail
head: from is_head   Value ^= hd A   goto is_tail
is_tail: fi Op = 'hd from head else is_head
  if Op = 'tl goto tail else is_not
tail: from is_tail   Value ^= tl A   goto is_not
is_not: fi Op = 'tl from tail else is_tail
  if Op = '! goto not else is_times
not: from is_not   Value ^= !A   goto is_times
is_times: fi Op = '! from not else is_not
  if Op = '"*" goto times else is_over
times: from is_times   Value ^= A * B   goto is_over
is_over: fi Op = '"*" from times else is_times
  if Op = '"/" goto over else is_plus
over: from is_over   Value ^= A / B   goto is_plus
is_plus: fi Op = '"/" from over else is_over
  if Op = '"+" goto plus else is_minus
plus: from is_plus   Value ^= A + B   goto is_minus
is_minus: fi Op = '"+" from plus else is_plus
  if Op = '"-" goto minus else is_xor
minus: from is_minus   Value ^= A - B   goto is_xor
is_xor: fi Op = '"-" from minus else is_minus
  if Op = '"^" goto xor else is_less
xor: from is_xor   Value ^= A ^ B   goto is_less
is_less: fi Op = '"^" from xor else is_xor
  if Op = '"<" goto less else is_more
less: from is_less   Value ^= A < B   goto is_more
is_more: fi Op = '"<" from less else is_less
  if Op = '">" goto more else is_equal
more: from is_more   Value ^= A > B   goto is_equal
is_equal: fi Op = '">" from more else is_more
  if Op = '"=" goto equal else is_and
equal: from is_equal   Value ^= A = B   goto is_and
is_and: fi Op = '"=" from equal else is_equal
  if Op = '"&&" goto and else is_or
and: from is_and   Value ^= A && B   goto is_or
is_or: fi Op = '"&&" from and else is_and
  if Op = '"||" goto or else is_cons
or: from is_or   Value ^= A || B   goto is_cons
is_cons: fi Op = '"||" from or else is_or
  if Op = '"." goto cons else is_access
cons: from is_cons   Value ^= A . B   goto is_access

// These actions name a variable. Both lists are leafed through until its value is in X.
is_access: fi Op = '"." from cons else is_cons
  if Op = 'var || Op = 'place || Op = '"+=" || Op = '"-=" || Op = '"^=" goto access else is_fork
access: from is_access
  goto seek
seek: fi !PassedNames from access else seek
  ((Name . Names) . PassedNames) <- (Names . (Name . PassedNames))
  ((X . Values) . PassedValues) <- (Values . (X . PassedValues))
  if Name = hd tl Args goto is_copy else seek

is_copy: from seek
  if Op = 'var goto copy else is_take
copy: from is_copy   Value ^= X   goto is_take
is_take: fi Op = 'var from copy else is_copy
  if Op = 'place && !Undo goto take else is_give
take: from is_take   Value <- X   goto is_give
is_give: fi Op = 'place && !Undo from take else is_take
  if Op = 'place && Undo goto give else is_add
give: from is_give   X <- Value   goto is_add
is_add: fi Op = 'place && Undo from give else is_give
  if Op = '"+=" goto add else is_subtract
add: from is_add   X += Value   goto is_subtract
is_subtract: fi Op = '"+=" from add else is_add
  if Op = '"-=" goto subtract else is_toggle
subtract: from is_subtract   X -= Value   goto is_toggle
is_toggle: fi Op = '"-=" from subtract else is_subtract
  if Op = '"^=" goto toggle else found
toggle: from is_toggle   X ^= Value   goto found

found: fi Op = '"^=" from toggle else is_toggle
  goto unseek
unseek: fi Name = hd tl Args from found else unseek
  (Values . (X . PassedValues)) <- ((X . Values) . PassedValues)
  (Names . (Name . PassedNames)) <- ((Name . Names) . PassedNames)
  if !PassedNames goto accessed else unseek
accessed: from unseek
  goto is_fork

// The program's if chooses To. If its two labels are the same, the test decides nothing.
is_fork: fi Op = 'var || Op = 'place || Op = '"+=" || Op = '"-=" || Op = '"^="
  from accessed else is_access
  if Op = 'if goto fork else is_merge
fork: from is_fork
  Yes ^= hd tl tl Args
  No ^= hd tl tl tl Args
  if Yes = No || Value goto to_yes else to_no
to_yes: from fork   To ^= Yes   goto forked
to_no: from fork   To ^= No   goto forked
forked: fi To = Yes from to_yes else to_no
  No ^= hd tl tl tl Args
  Yes ^= hd tl tl Args
  goto is_merge

// The program's fi is the mirror image. It clears From, and fails if its test names another label.
is_merge: fi Op = 'if from forked else is_fork
  if Op = 'fi goto merge else acted
merge: from is_merge
  Yes ^= hd tl tl Args
  No ^= hd tl tl tl Args
  if From = Yes goto from_yes else from_no
from_yes: from merge   From ^= Yes   goto merged
from_no: from merge   From ^= No   goto merged
merged: fi Yes = No || Value from from_yes else from_no
  No ^= hd tl tl tl Args
  Yes ^= hd tl tl Args
  goto acted

acted: fi Op = 'fi from merged else is_merge
  Op ^= hd Args
  goto visited
