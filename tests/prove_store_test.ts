/** Proofs for a language of one's own, whose programs are lists of instructions. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { createRegistry, experiment, prove } from "../mod.ts";
import { example, folder, refusal, startServer } from "./support.ts";

const [INTERPRETER, INVERTER] = ["interpreter", "inverter"].map((name) =>
  example(`starter/${name}.rl`).text
);
const STARTER = JSON.parse(example("starter/config.json").text).L;
const GRAMMAR = `Program = '(nil (Instruction . Program))
Instruction = '((add . What) (sub . What))
What = '(x y NUMBER)`;

/** The starter's configuration, with some of its files and options replaced. */
function language({ int = INTERPRETER, inv = INVERTER, grammar, reference, ...options } = {}) {
  const { path, write } = folder();
  const saved = (name, text) => {
    name += /^procedure/m.test(text) ? ".sarl" : name === "grammar" ? ".spec" : ".rl";
    return write(name, text), join(path, name);
  };
  return {
    L: {
      ...STARTER,
      ...grammar && { instructions: "", grammar: saved("grammar", grammar) },
      ...reference && { reference: saved("reference", reference) },
      ...options,
    },
    "L-int": saved("int", int),
    "L-inv": saved("inv", inv),
  };
}

function changed(text, old, replacement) {
  assert(text.includes(old), old);
  return text.replace(old, replacement);
}

async function proved(parts) {
  const result = await prove(language(parts));
  assert.equal(result.verdict, "proved", result.counterexample ?? result.faults?.[0].message);
  return result;
}

/** The counterexample's list, which the experiment must confirm from its text. */
async function refuted(parts) {
  const config = language(parts), { verdict, counterexample: text, faults } = await prove(config);
  assert.equal(verdict, "refuted", faults?.[0].message);
  const [{ equivalent }] = await experiment({ name: "p.spec", text }, config);
  assert(!equivalent, text);
  return /^Program = '([^=]*)$/m.exec(text)[1].replace(/\s+/g, " ").trim();
}

/** Why there is no proof, and then the source from its caret on. */
async function unknown(parts, steps = 1e4) {
  const { verdict, faults } = await prove(language(parts), { limits: { steps } });
  assert.equal(verdict, "unknown");
  const [{ message, at, hint }] = faults;
  return [message, at?.source.text.slice(at.offset).split("\n")[0], hint].join(" | ");
}

const FLIP = "match I case ('add . W) yield ('sub . W) case ('sub . W) yield ('add . W) end";

/** An inverter in structured ARL. `each` inverts the instruction I, and may look at Done. */
const inverter = (each = FLIP, { first = "", last = "Program <- Done", names = "Program" } = {}) =>
  `(${names}) -> (${names}) with (I Done Other N)
procedure main()
  ${first}
  from !Done loop
    (I . Program) <- Program
    ${each}
    Done <- (I . Done)
  until !Program
  ${last}
procedure turn(From, To)
  from !To loop (I . From) <- From  To <- (I . To) until !From`;

/** An interpreter in structured ARL. `each` carries out the instruction I. */
const interpreter = (each, rewinding = "", names = "Program") =>
  `(${names} x y) -> (${names} x y) with (I Done N)
procedure main()
  from !Done loop
    (I . Program) <- Program
    ${each}
    Done <- (I . Done)
  until !Program
  from !Program loop (I . Done) <- Done ${rewinding} Program <- (I . Program) until !Done`;

const ADDING = "match I case ('add . W) x += W case ('sub . W) x -= W end";
const NUMBERS = "Program = '(nil ((add . NUMBER) . Program) ((sub . NUMBER) . Program))";

Deno.test("the starter is proved, from its instructions and from a grammar", async () => {
  const listed = await proved();
  assert.deepEqual([listed.kinds.length, listed.alternative, listed.failing], [6, true, []]);
  assert.match(listed.programs, /any number of the instructions/);
  assert((await proved({ grammar: GRAMMAR })).kinds.includes("(sub . NUMBER)"));
  const some = await proved({ grammar: changed(GRAMMAR, "nil", "(Instruction)") });
  assert.match(some.programs, /one or more/);
  await proved({
    grammar: changed(GRAMMAR, "Program = '(nil (Instruction . Program))", "") +
      "Program = '((Instruction . Rest)) Rest = '(nil Program)",
  });
});

Deno.test("a proof assumes what a plugin of one's own declares, and nothing of Volte's", async () => {
  assert.deepEqual((await proved()).assumed, []);
  const registry = await createRegistry(), { path, write } = folder();
  registry.register({
    ...registry.get("loader", "store-file-inverter"),
    name: "mine",
    formats: ["inv"],
  });
  write("mine.inv", INVERTER);
  const file = join(path, "mine.inv");
  const { assumed } = await prove({ ...language(), "L-inv": file }, { registry });
  assert.deepEqual(assumed, [`the \`program\` of L-inv ${file}`]);
});

Deno.test("the usual ways to write an inverter are proved", async () => {
  const turning = "call turn(Done, Other) call turn(Other, Program)";
  for (
    const inv of [
      inverter(),
      inverter(FLIP, { last: turning }),
      inverter(FLIP, {
        first: "call turn(Program, Other) Program <- Other",
        last: "call turn(Done, Program)",
      }),
      inverter(`(N . I) <- I
        if N = 'sub then 'sub <- N  N <- 'add else 'add <- N  N <- 'sub fi N = 'add
        I <- (N . I)`),
    ]
  ) await proved({ inv, grammar: GRAMMAR });
});

Deno.test("so is an interpreter that looks at its instructions as it rewinds", async () => {
  await proved({ int: interpreter(ADDING), grammar: NUMBERS });
  const looking = interpreter(ADDING, "match I case ('add . W) case ('sub . W) end");
  await proved({ int: looking, instructions: "((add . 1) (sub . 1))" });
});

Deno.test("instructions may be atoms, their own inverses, or parts of each other", async () => {
  const int = interpreter(`if I = 'up then x += '1 fi I = 'up
    if I = '(undo . up) then x -= '1 fi I = '(undo . up)
    if I = 'test then assert(x) fi I = 'test`);
  const inv = (last) =>
    inverter("match I case 'up yield '(undo . up) case '(undo . up) yield 'up case 'test end", {
      last,
    });
  for (const last of [undefined, "call turn(Done, Other) call turn(Other, Program)"]) {
    const { alternative } = await proved({
      int,
      inv: inv(last),
      instructions: "(test up (undo . up) up)",
    });
    assert(alternative);
  }
  await proved({
    int: interpreter("x ^= I"),
    inv: inverter(""),
    instructions: "(1 2)",
    sample: "x = 'nil y = '4",
    partial: true,
  });
  // The inverter never asks which atom it has, and `up` is not its own inverse.
  assert.equal(await refuted({ int, inv: inverter(""), instructions: "(test up)" }), "(up)");
});

Deno.test("an inverter that goes wrong only in long lists is never proved", async () => {
  const counting = (length) =>
    inverter(`N += '1  if N < '${length} then ${FLIP} fi N < '${length}`, {
      first: "N ^= '0",
      last: `from !Other loop (I . Done) <- Done  N -= '1  Other <- (I . Other) until !Done
        N ^= '0  call turn(Other, Program)`,
    });
  assert.equal((await refuted({ inv: counting(15) })).match(/add|sub/g).length, 15);
  assert.match(
    await unknown({ inv: counting(900) }),
    /^L-inv keeps an index or a count in N here \| N \+= '1/,
  );
});

Deno.test("nor is one that goes wrong after one pair, for one number or for one name", async () => {
  const unless = (test) => inverter(`if !(${test}) then ${FLIP} fi !(${test})`);
  const pair = "hd (Done || '(nil)) = '(sub . y) && tl I = 'x";
  assert.match(await refuted({ inv: unless(pair) }), /^\(\(add \. y\) \(\w+ \. x\)\)$/);
  assert.match(await refuted({ inv: unless("tl I = '4711"), grammar: GRAMMAR }), /4711/);
  await proved({ inv: unless("tl I = '4711") });
  // A number is no atom, and an atom is no number.
  await proved({ inv: unless("tl I = 'rare"), grammar: GRAMMAR });
  const names = { grammar: changed(GRAMMAR, "NUMBER", "NAME"), partial: true };
  await proved({ inv: unless("tl I = '4711"), ...names });
  assert.match(await refuted({ inv: unless("tl I = 'rare"), ...names }), /rare/);
  assert.match(
    await unknown({
      inv: unless("tl I = '4711 || tl I * '7 = '49"),
      int: interpreter(ADDING),
      grammar: NUMBERS,
    }),
    /L-inv does arithmetic on an unknown number .* \(add \. \d+\) \| /,
  );
});

Deno.test("nor is an interpreter that is lopsided in such a place", async () => {
  const lopsided = (test) => interpreter(`${ADDING} if ${test} then y += '1 fi ${test}`);
  assert.match(await refuted({ int: lopsided("tl I = '4711"), grammar: NUMBERS }), /4711/);
  const third = "Done && tl (Done || '(nil)) && tl I = '9";
  assert.equal(
    (await refuted({ int: lopsided(third), grammar: NUMBERS })).match(/add|sub/g).length,
    3,
  );
});

Deno.test("the empty program counts wherever it is one", async () => {
  const int = changed(
    INTERPRETER,
    "start: entry",
    "$& assert(Program || x) assert(Program || !(y = '9))",
  );
  assert.equal(await refuted({ int }), "nil");
  await proved({ int, grammar: changed(GRAMMAR, "nil", "(Instruction)") });
  const inv = changed(INVERTER, "start: entry", "$& assert(Program)");
  assert.match((await proved({ inv })).programs, /one or more/);
  assert.match(await unknown({ inv, grammar: GRAMMAR }), /^the inverter fails .* Program = 'nil$/);
});

Deno.test("the interpreter is tried on the empty program, which alone is too little", async () => {
  const int = changed(INTERPRETER, "start: entry", "$& assert(Program)");
  const { verdict, counterexample } = await prove(language({ int }));
  assert.deepEqual([verdict, /^Program = 'nil$/m.test(counterexample)], ["wrong", true]);
  // No instruction can run on this sample.
  const idle = { grammar: NUMBERS, sample: "x = 'one y = '4", partial: true };
  assert.equal((await prove(language(idle))).verdict, "unchecked");
});

Deno.test("NUMBER stands for any number only in a grammar, and the statement says so", async () => {
  const instructions = "((add . 1) (sub . 1) (add . NUMBER) (sub . NUMBER))";
  const { programs } = await proved({ instructions, partial: true });
  assert.match(programs, /L.instructions, where NUMBER is just that atom$/);
  assert.match((await proved({ grammar: NUMBERS })).programs, /L.grammar$/);
});

Deno.test("kinds may overlap, and equation (2) needs the inverses among them", async () => {
  await proved({ grammar: changed(GRAMMAR, "NUMBER", "NUMBER 5 x") });
  assert(!(await proved({ instructions: "((add . 1) (add . x))" })).alternative);
  assert(!(await proved({ grammar: changed(GRAMMAR, "(sub . What)", "(sub . 1)") })).alternative);
});

Deno.test("an inverter that fails, never ends or recurses is told where", async () => {
  assert.match(
    await unknown({ inv: inverter(`assert(!(tl I = '4711)) ${FLIP}`), grammar: GRAMMAR }),
    /^the inverter fails on this program.* \| assert\(.* \| The program is Program = '\(\(add \. 4711\)\)$/,
  );
  const endless = `if tl I = 'y then N ^= '0 from N = '0 loop N += '1 until 'nil fi 'nil ${FLIP}`;
  assert.match(
    await unknown({ inv: inverter(endless) }),
    /L-inv runs this loop for ever, .* \(add \. y\)/,
  );
  const recursive = `(Program) -> (Program) with (Done)
procedure main() call move() Program <- Done
procedure move()
  local I = 'nil
  if Program then (I . Program) <- Program ${FLIP} Done <- (I . Done) call move() fi 'nil
  delocal I = 'nil`;
  assert.notEqual((await prove(language({ inv: recursive }))).verdict, "proved");
  assert.match(
    await unknown({
      int: interpreter("assert(x)"),
      inv: inverter("assert(!(Program = Done) || I)"),
      instructions: "(test)",
    }, 5),
    /L-inv looks at ever more instructions at once here \| assert/,
  );
  assert.match(
    await unknown({
      inv: inverter(`${FLIP} if tl I = 'y then Done <- ('(add . 0) . Done) fi tl I = 'y`),
    }, 5),
    /no list of one instruction/,
  );
});

Deno.test("a program's other variables are those of the sample", async () => {
  const names = "Program Step", sample = "Step = '2 x = '3 y = '4", instructions = "(up down)";
  const int = interpreter("match I case 'up x += Step case 'down x -= Step end", "", names);
  const flip = "match I case 'up yield 'down case 'down yield 'up end";
  const { programs } = await proved({ int, inv: inverter(flip, { names }), sample, instructions });
  assert.match(programs, /with Step = '2 /);
  await refuted({ int, inv: inverter(flip, { names, first: "Step += '1" }), sample, instructions });
  const grammar = "Program = '(nil (up . Program)) Step = '(NUMBER)";
  assert.match(
    await unknown({ int, inv: inverter(flip, { names }), grammar }),
    /leaves out Program and Step \| Step = /,
  );
});

Deno.test("a proof is about texts, so a failing or a wrong interpreter is told apart", async () => {
  const int = changed(INTERPRETER, "by_y: from not_x", "$& assert('nil)");
  assert.equal((await prove(language({ int }))).verdict, "wrong");
  assert.deepEqual((await proved({ int, partial: true })).failing, ["(add . y)", "(sub . y)"]);
  const doubling = INTERPRETER.replace(/x (.)= y/g, "x $1= y + y");
  await proved({ int: doubling });
  const { verdict, counterexample } = await prove(
    language({ int: doubling, reference: INTERPRETER }),
  );
  assert.deepEqual([verdict, /\(add \. y\)/.test(counterexample)], ["wrong", true]);
  assert.equal((await prove(language({ sample: "" }))).verdict, "unchecked");
});

Deno.test("a grammar that is no free list is beyond the prover, at its place", async () => {
  const why = (...rules) => unknown({ grammar: rules.join("\n") }, 5);
  assert.match(
    await why("Program = '(nil (Step . Program))", "Step = '((add . 1) (loop . Program))"),
    /can contain itself, and a grammar that nests is beyond the prover \| (Program|Step) = /,
  );
  for (
    const forms of [
      "(((add . 1)) ((sub . 1) . Program))",
      "(nil ((add . 1) (sub . 1) . Program))",
      "(stop ((add . 1) . Program))",
      "(nil)",
    ]
  ) assert.match(await why(`Program = '${forms}`), /^Program is no list in which any/);
  const digits = "Digit = '(0 1 2 3 4 5 6 7 8 9)";
  assert.match(
    await why("Program = '(nil ((add Digit Digit Digit Digit) . Program))", digits),
    /over 1,000 kinds/,
  );
  assert.match(
    await refusal(() => prove(language({ instructions: "" }))),
    /needs L.instructions or/,
  );
});

Deno.test("the command speaks of programs, checks a saved proof afresh, and offers a sweep", async () => {
  const L = { use: "store", grammar: "grammar.spec", sample: STARTER.sample };
  const { volte, read, write } = folder({
    "config.json": JSON.stringify({ L, "L-int": "int.rl", "L-inv": "inverter.rl" }),
    "grammar.spec": GRAMMAR,
    "int.rl": INTERPRETER,
    "inverter.rl": INVERTER,
  });
  const own = ["--config", "config.json"];
  const { code, out } = await volte("prove", ...own, "--out", "proof.json");
  assert.deepEqual([code, /machine|rule/.test(out)], [0, false]);
  const check = async () => (await volte("prove", "--check", "proof.json")).out.split(/[:\n]/)[0];
  assert.equal(await check(), "proved");
  write("inverter.rl", changed(INVERTER, "add: from fetch", "$& assert(!Inverse)"));
  assert.equal(await check(), "rejected");
  write("inverter.rl", INVERTER);
  write("proof.json", read("proof.json").replace(/.*"L-inv \(\*1 \*2\).*\n/, ""));
  assert.equal(await check(), "rejected");
  write(
    "grammar.spec",
    changed(GRAMMAR, "NUMBER", "1").replace("(Instruction .", "(Instruction Instruction ."),
  );
  const open = await volte("prove", ...own),
    [command] = /volte sweep .*--length \d+.*/.exec(open.out);
  assert.equal(open.code, 3);
  const instead = await volte(...command.replace("100000", "10").split(" ").slice(1));
  assert.equal(instead.code, 0, instead.err);
});

Deno.test("the page's line says for which programs the equations hold", async () => {
  await using server = await startServer("--config", "examples/starter/config.json");
  const page = await (await fetch(server.address)).text();
  const [, question] = /data-question="([^"]*)"/.exec(page);
  const body = question.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));
  const answer = await fetch(`${server.address}proof`, { method: "POST", body });
  assert.match(await answer.text(), /✓ Proved[^]*\(1\) and \(2\) hold for all programs that list/);
});

Deno.test("a run that is given up does not turn a wrong interpreter into a proved one", async () => {
  const idling = (step) =>
    `i ^= y * '0 goto ${step}_up
    ${step}_up: fi i = '0 from ${step}_y else ${step}_up i += '1 if i = y goto ${step}_top else ${step}_up
    ${step}_top: from ${step}_up assert(y < '9) goto ${step}_down
    ${step}_down: fi i = y from ${step}_top else ${step}_down i -= '1 if i = '0 goto ${step}_end else ${step}_down
    ${step}_end: from ${step}_down i ^= y * '0`;
  const int = [
    ["with (Done", "with (i Done"],
    ["  x += y\n", `${idling("add")} x += y\n`],
    ["  x -= y\n", `x -= y ${idling("sub")}\n`],
    ["from add_y else sub_y\n", "from add_end else sub_end\n"],
  ].reduce((text, [old, replacement]) => changed(text, old, replacement), INTERPRETER);
  const verdict = async (y, limits) =>
    (await prove(language({ int, sample: `x = '3 y = '${y}` }), { limits })).verdict;
  assert.deepEqual(
    [await verdict(50_000), await verdict(50_000, { steps: 20_000 }), await verdict(500_000)],
    ["wrong", "unchecked", "unchecked"],
  );
});
