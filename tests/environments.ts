/** Interpreters of the nested language that keep their registers in other ways than its own does. */
import { join } from "node:path";
import { NESTED } from "./nested.ts";
import { file } from "./support.ts";

/** The example's interpreter with an association list. `take` empties the first item of the list. */
export function withAssociationList(take) {
  const pairs = "(('x . x) ('y . y) ('z . z))", { text } = file(join(NESTED, "interpreter.sarl"));
  return text.slice(0, text.indexOf("procedure main")).replace("(Names", "(passed item") + `
    procedure main()
      values <- ${pairs} call execute(Program) ${pairs} <- values
    procedure take(Name, holder)
      call find(Name) ${take} uncall find(Name)
    procedure find(Name)
      from !passed loop (item . values) <- values passed <- (item . passed) until hd hd values = Name
    ${text.slice(text.indexOf("procedure execute"), text.indexOf("procedure take"))}`;
}

/** An interpreter of the programs of `GRAMMAR`. It keeps its environment open across each test. */
const interpreter = (environment, temporaries, open) => `
(Program x y z) -> (Program x y z) with (env box one other ${temporaries})

procedure main()
  env <- ${environment}
  call execute(Program)
  ${environment} <- env

procedure execute(Statement)
  match Statement
  case ('skip)
  case ('seq First Second) call execute(First) call execute(Second)
  case ('add Name ('number N)) call open(Name) box += N uncall open(Name)
  case ('sub Name ('number N)) call open(Name) box -= N uncall open(Name)
  case ('swap A B)
    call take(A, one) call take(B, other) uncall take(A, other) uncall take(B, one)
  case ('if ('equal ('get A) ('number M)) Then Else ('equal ('get B) ('number N)))
    call open(A)
    if box = M then call between(A, Then, B) else call between(A, Else, B) fi box = N
    uncall open(B)
  case ('from ('equal ('get A) ('number M)) Do Loop ('equal ('get B) ('number N)))
    call open(A)
    from box = M do call between(A, Do, B) loop call between(B, Loop, A) until box = N
    uncall open(B)
  end

procedure between(Last, Statement, Next)
  uncall open(Last) call execute(Statement) call open(Next)

procedure take(Name, holder)
  call open(Name) holder <- box uncall open(Name)

procedure open(Name)
${open}`;

/** `open` moves a register into the box, and leaves the others in `env`. */
export const ENVIRONMENTS = {
  tree: interpreter(
    "((x . y) . z)",
    "left right",
    `(left . right) <- env
    if Name = 'z then box <- right env <- left
    else
      env <- right
      if Name = 'x then (box . right) <- left else (right . box) <- left fi Name = 'x
      env <- (right . env)
    fi Name = 'z`,
  ),
  "rotating list": interpreter(
    "(x y z)",
    "Names a b c X Y Z",
    `Names <- '(x y z)
    from hd Names = 'x loop
      (X Y Z) <- Names Names <- (Y Z X)
      (a b c) <- env env <- (b c a)
    until hd Names = Name
    (box . env) <- env`,
  ),
};

/** Loops that count in each register, so that they turn also where they lie in each other. */
export const GRAMMAR = `
  Program = '(
    (skip) (seq Program Program) (add Register (number NUMBER)) (sub Register (number NUMBER))
    (swap Register Register) (if Test Program Program Test)
    ${
  [..."xyz"].map((r) =>
    `(seq (from (equal (get ${r}) (number 0)) Program (add ${r} (number 1)) (equal (get ${r}) (number 3)))
      (sub ${r} (number 3)))`
  ).join(" ")
})
  Test = '((equal (get Register) (number NUMBER)))
  Register = '(x y z)`;
