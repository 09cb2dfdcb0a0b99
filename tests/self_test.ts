import assert from "node:assert/strict";
import { globSync } from "node:fs";
import { join } from "node:path";
import {
  createRegistry,
  defaultLimits,
  difference,
  experiment,
  generatingExtension,
  invert,
  list,
  load,
  optimize,
  printStore,
  sweep,
  unlist,
} from "../mod.ts";
import { arl as language } from "../plugins/arl/mod.ts";
import { lower } from "../plugins/arl/structured/mod.ts";
import { forPrograms, runs } from "./programs.ts";
import { evaluate } from "./reference.ts";
import {
  arl,
  example,
  file,
  fixture,
  folder,
  outputOf,
  print,
  refusal,
  ROOT,
  SHARED,
  sharedTest,
  store,
} from "./support.ts";

const registry = await createRegistry();
const source = await registry.get("interpreter", "arl-interpreter").source();
const structured = await load(source);
const sint = await arl(language.print(lower(structured.program)));
const tree = ({ language, program }) => language.print(program, "spec");
const asData = (subject) => store(tree(subject)).get("Program");
const cost = ({ steps, jumps }) => steps + 2 * jumps;
const run = ({ language }, program, input) => language.run(program, input, defaultLimits);
const shown = ({ outcome, output }) => output ? printStore(output) : outcome;
const OPTIMIZING = { "R-spec": { optimize: true } };

function assertHolds(result) {
  for (const { equivalent, behaviour } of [result, result.alternative]) {
    assert.deepEqual([equivalent, behaviour.mismatch], [true, undefined]);
  }
}

/** Jones optimality: spec(sint, p) costs no more than p, and spec(sint⁻¹, p) no more than p⁻¹. */
function assertOptimal(subject, result, inputs) {
  const { language, program } = subject, { inverse } = result.programs;
  for (const input of inputs) {
    const own = language.run(program, input, { ...defaultLimits, steps: 1e4 });
    if (own.outcome !== "halted") continue;
    assert(cost(run(subject, result.alternative.futamura.program, input)) <= cost(own));
    const [back, residual] = [inverse, result.inversion.program]
      .map((p) => run(subject, p, own.output));
    assert(cost(residual) <= cost(back));
  }
}

const isAsOptimized = async (subject, { alternative }) =>
  !difference(subject.language, alternative.futamura.program, (await optimize(subject)).program);

Deno.test("a program's tree converts back to the program", async () => {
  const back = async (subject) => print(await load({ name: "p.spec", text: tree(subject) }));
  const odd = await arl(
    `(x') -> (é) nil_: entry é <- (x' . '("a b" quote . 18446744073709551615)) exit`,
  );
  for (const subject of [sint, odd]) assert.equal(await back(subject), print(subject));
  await forPrograms(
    runs(200),
    async (subject) => assert.equal(await back(subject), print(subject)),
  );
});

Deno.test("a tree may be nested as deep as a program's text, and no deeper", async () => {
  const wrapped = (open, count, leaf) => open.repeat(count) + leaf + ")".repeat(count);
  const most = defaultLimits.nesting, value = wrapped("(", most, "a");
  const deepest = await arl(`(x) -> (x) s: entry
    x ^= ${"!".repeat(most)}'${value}
    x <- ${wrapped("('1 . ", most, `'${value}`)}
    exit`);
  assert.equal(print(await load({ name: "p.spec", text: tree(deepest) })), print(deepest));
  for (
    const step of [
      `(assert ${wrapped("(unary ! ", most + 1, "(var x)")})`,
      `(assert (quote (${value})))`,
      `(replace (place x) ${wrapped("(pair (quote 1) ", most + 1, "(place x)")})`,
    ]
  ) {
    const text = `Program = '(arl (x) (x) () (s (entry) (${step}) (exit)))`;
    const message = await refusal(() => load({ name: "p.spec", text }), "limit");
    assert.match(message, /limit of 1,000 levels/);
  }
});

Deno.test("a tree that is no program is refused, with the place of its fault", async () => {
  const block = (steps, jump = "(exit)") =>
    `Program = '(arl (x) (x) ()\n(s (entry)\n(${steps}) ${jump}))`;
  for (
    const [text, message] of [
      [
        block("(update plus x (quote 1))"),
        /:3:2.*expected one of "\+=" "-=" "\^=", but found plus/,
      ],
      [block("(assert (var y))"), /:3:10.*y is not declared/],
      [block("(assert (place x))"), /expected an expression/],
      [block("(skip x)"), /expected \(skip\), but found \(skip x\)/],
      [block('(assert (var "a b"))'), /expected a name/],
      [block("", "(goto t)"), /there is no block t/],
      ["Program = '(arl (x))", /expected \(arl inputs outputs temporaries/],
    ]
  ) assert.match(await refusal(() => load({ name: "p.spec", text })), message);
});

Deno.test("the self-interpreter returns the program and its outputs, and fails where it fails", async () => {
  const inverse = await invert(sint), outcomes = { halted: 0, failed: 0 };
  await forPrograms(runs(200), (subject, { inputs }) => {
    const { program } = subject, Program = asData(subject);
    const packed = (names, values) =>
      new Map([["Program", Program], ["Value", list(names.map((name) => values.get(name)))]]);
    for (const input of inputs.map(store)) {
      const { outcome, output } = evaluate(program, input, 300);
      if (outcome === "limit") continue;
      outcomes[outcome]++;
      const before = packed(program.inputs, input);
      const after = output && packed(program.outputs, output);
      assert.equal(outputOf(sint, before), after ? printStore(after) : "failed");
      if (after) assert.equal(outputOf(inverse, after), printStore(before));
    }
  });
  assert(outcomes.halted > 100 && outcomes.failed > 100);
});

Deno.test("the self-interpreter runs itself running a program", async () => {
  const fibonacci = await load(example("fibonacci.rl"));
  const Value = list([asData(fibonacci), list([1])]);
  const { output } = run(
    sint,
    sint.program,
    new Map([["Program", asData(sint)], ["Value", Value]]),
  );
  assert.deepEqual(unlist(output.get("Value")).items, [asData(fibonacci), list([1, 1])]);
});

Deno.test("both equations hold for the examples, whose optimized residuals are as optimize leaves them", async () => {
  const names = globSync("*.rl", { cwd: join(ROOT, "examples") });
  assert(names.length >= 3);
  for (const subject of await Promise.all(names.map((name) => load(example(name))))) {
    const [plain, optimized] = await experiment(subject, [{}, OPTIMIZING]);
    for (const result of [plain, optimized]) {
      assertHolds(result);
      assert(result.behaviour.agrees && result.alternative.behaviour.agrees);
      const { inputs, outputs } = result.inversion.program;
      assert.deepEqual([outputs, inputs], [subject.program.inputs, subject.program.outputs]);
    }
    assertOptimal(subject, optimized, subject.language.samples(subject.program));
    assert(await isAsOptimized(subject, optimized), subject.name);
  }
});

Deno.test("no renaming comes between a temporary and the step that uncomputes it", async () => {
  for (
    const [name, ...inputs] of [
      ["renamed-input.rl", "n = 'nil l = 'nil", "n = 'nil l = '(a b)"],
      ["renamed-arm.rl", "n = '1 x = '2 m = '3", "n = 'nil x = '2 m = '3"],
    ]
  ) {
    const subject = await arl(fixture(name)), [result] = await experiment(subject, OPTIMIZING);
    assertOptimal(subject, result, inputs.map(store));
  }
});

Deno.test("a program may use the interpreter's own names, so the interpreter is one too", async () => {
  const inputs = [store(`${tree(await load(example("fibonacci.rl")))} Value = '(0)`)];
  const [result] = await experiment(sint, OPTIMIZING, { inputs });
  assertHolds(result);
  assert(result.behaviour.agrees);
  assertOptimal(sint, result, inputs);
});

Deno.test("random programs go round the square, and a sweep finds a lopsided interpreter out", async () => {
  const size = { random: { count: 20, seed: 1 } }, options = { workers: 1, check: "all" };
  const tally = await sweep(size, { L: "arl" }, options);
  assert.deepEqual([tally.machines, tally.different, tally.wrong], [20, 0, 0]);
  assert(tally.halting > 5);

  const lopsided = source.text.replace("X += Value", "assert(Value) $&");
  const here = folder({ "mine.sarl": lopsided });
  const { code, out } = await here.volte(
    ..."sweep --set L=arl --set L-int=mine.sarl --random 3 --workers 1 --out found".split(" "),
  );
  assert.equal(code, 1, out);
  const witness = await arl(here.read("found/counterexample-1.rl"));
  assert.equal(witness.program.blocks.flatMap(({ steps }) => steps).length, 1);
});

Deno.test("the optimized residuals of random programs cost no more than the programs", async () => {
  const int = await registry.create("interpreter", "arl-interpreter"), compilers = new Map();
  const residual = async ({ program }, backward) => {
    const interpreter = { ...sint, program: int.programFor(program) };
    const key = `${backward} ${program.outputs}`;
    if (!compilers.has(key)) {
      const subject = backward ? await invert(interpreter) : interpreter;
      compilers.set(key, await generatingExtension(subject, ["Program"], { optimize: true }));
    }
    return compilers.get(key)(int.encode(program));
  };
  const count = runs(100), found = { same: 0, dearer: new Set() };
  await forPrograms(count, async (subject, { inputs }) => {
    const { language, program } = subject, inverse = (await invert(subject)).program;
    const [forward, backward] = [await residual(subject, false), await residual(subject, true)];
    if (!difference(language, forward.program, (await optimize(subject)).program)) found.same++;
    for (const input of [...inputs.map(store), ...language.samples(program)]) {
      const own = evaluate(program, input, 300);
      if (own.outcome === "limit") continue;
      const there = evaluate(forward.program, input, 300);
      assert.equal(shown(there), shown(own));
      if (!own.output) continue;
      const back = evaluate(backward.program, own.output, 300);
      // An inverse without inputs is run while it is specialized, and all its outputs are static.
      const known = [...backward.staticOutput].filter(([name]) => name !== "Program");
      assert.equal(printStore(new Map([...known, ...back.output])), printStore(input));
      const extra = Math.max(cost(there), cost(back)) - cost(evaluate(inverse, own.output, 300));
      if (extra > 0) found.dearer.add(print(subject));
      assert(extra <= 0 || hasDeadArm(program), `${extra} more`);
    }
  });
  if (count > 100) {
    console.log(`${found.same} as optimize leaves them, ${found.dearer.size} dearer`);
  }
  assert(found.same >= 0.9 * count, `${found.same} of ${count}`);
});

/** The specializer makes a test an assertion, which is a step, if an arm lies on no way through. */
function hasDeadArm({ blocks }) {
  const [ahead, behind] = [["from", "jump"], ["jump", "from"]].map(([start, side]) => {
    const seen = new Set(blocks.filter((block) => !block[start]));
    for (const { [side]: link } of seen) link && seen.add(blocks[link.yes]).add(blocks[link.no]);
    return seen;
  });
  return ahead.symmetricDifference(behind).size > 0;
}

Deno.test("the experiment takes the store beside a program, and a run never takes a guess", async () => {
  const here = folder({
    "lock.rl": "(key) -> (key) s: entry assert(key = 'sesame) exit",
    "lock.spec": "key = 'sesame",
    "other.rl": "(key n) -> (key n) s: entry n += '1 exit",
    "other.spec": "key = 'sesame",
  });
  const lock = await here.volte("experiment", "lock.rl");
  assert.deepEqual([lock.code, lock.err], [0, ""]);
  assert.match(lock.out, /on key = 'sesame/);
  const other = await here.volte("experiment", "other.rl");
  assert.equal(other.code, 0);
  assert.match(other.err, /other.spec is no sample for other.rl: the input n has no value/);
  assert.equal((await here.volte("run", "other.rl")).code, 2);
});

Deno.test("messages fit a program that has no tape, no input or no tree", async () => {
  const { volte } = folder({
    "idle.rl": "() -> () s: entry exit",
    "lock.rl": "(key) -> (key) s: entry assert(key = 'sesame) exit",
    "bare.spec": "Program = 'nil",
  });
  const idle = await volte("experiment", "idle.rl", "--set", "R-spec.optimize=true");
  assert.match(idle.out, / 0 compiled, on no input\n/);
  assert.match((await volte("experiment", "lock.rl")).err, /add that with --input\./);
  assert.match(
    (await volte("convert", "bare.spec", "--to", "rl")).err,
    /read in the language store/,
  );
});

Deno.test("an interpreter of ARL from a file must have the self-interpreter's declaration", async () => {
  const here = folder({ "mine.rl": "(P x) -> (P x) s: entry exit" });
  const { code, err } = await here.volte("experiment", "mine.rl", "--set", "L-int=mine.rl");
  assert.equal(code, 2);
  assert.match(err, /must declare \(Program Value\) -> \(Program Value\)/);
});

const paper = (name) => file(join(SHARED, "paper", name));

sharedTest(
  "the tower collapses: sint⁻¹ for Figure 5, and that for inc, is as good as Figure 7",
  async () => {
    const [int, figure] = await Promise.all(
      ["fig5.rl", "fig7.rl"].map((name) => load(paper(name))),
    );
    const inc = store(paper("fig3-inc.spec").text);
    inc.delete("S_right");
    const tapes = ["(1 1 0)", "(0 0 1)", "(1)", "nil"].map((tape) => store(`S_right = '${tape}`));
    const inputs = tapes.map((tape) => new Map([...inc, ...tape]));
    for (const [subject, samples] of [[figure, tapes], [int, inputs]]) {
      const [plain, optimized] = await experiment(subject, [{}, OPTIMIZING], { inputs: samples });
      [plain, optimized].forEach(assertHolds);
      assertOptimal(subject, optimized, samples);
      assert(plain.behaviour.agrees && await isAsOptimized(subject, optimized));
      if (subject !== int) continue;
      const inverse = { ...int, program: optimized.inversion.program };
      const { program } = (await generatingExtension(inverse, [...inc.keys()]))(inc);
      for (const tape of tapes) {
        const [ours, theirs] = [program, figure.program].map((p) => run(int, p, tape));
        assert.deepEqual([ours.outcome, ours.output], ["halted", theirs.output]);
        assert(cost(ours) <= cost(theirs));
      }
    }
  },
);
