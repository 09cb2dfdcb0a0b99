/** Laws of structured ARL, on random programs. For a long run: VOLTE_PROGRAMS=100000 VOLTE_SEED=7. */
import assert from "node:assert/strict";
import { defaultLimits, generatingExtension, load, printStore } from "../mod.ts";
import { arl, invert as invertBlocks } from "../plugins/arl/mod.ts";
import { invert, lower, parse, print, sarl } from "../plugins/arl/structured/mod.ts";
import { evaluate as evaluateBlocks } from "./reference.ts";
import { generate } from "./structured_programs.ts";
import { evaluate } from "./structured_reference.ts";
import { seeded, store } from "./support.ts";

const RUNS = Number(Deno.env.get("VOLTE_PROGRAMS") ?? 300);
const read = (text) => parse({ name: "test.sarl", text }, defaultLimits);
const shown = ({ outcome, output }) => outcome === "halted" ? printStore(output) : outcome;
const limits = { ...defaultLimits, steps: 1e6 };

function* programs(count) {
  const below = seeded(Number(Deno.env.get("VOLTE_SEED") ?? 1));
  while (count-- > 0) {
    const { text, inputs } = generate(below);
    yield { text, program: read(text), inputs: inputs.map(store) };
  }
}

Deno.test("the lowering agrees with a plain evaluator, in both directions", () => {
  const counts = new Map(),
    count = (what) => counts.set(what, (counts.get(what) ?? 0) + 1).get(what);
  for (const { text, program, inputs } of programs(RUNS)) {
    const lowered = lower(program), isThorough = count("programs") % 10 === 0;
    assert.deepEqual(arl.check(lowered), [], text);
    const holds = (input, backward) => {
      const expected = evaluate(program, input, 600, backward);
      for (const what of ["runs", expected.outcome]) count(what);
      for (const what of expected.met) count(what), count(`${what} and ${expected.outcome}`);
      if (expected.outcome === "limit") return undefined;
      const about = `${text}\n${printStore(input)}${backward ? "backward" : ""}`;
      assert.equal(shown(evaluateBlocks(lowered, input, 1e6, backward)), shown(expected), about);
      // Generating code takes most of the time, so the engine runs only some of the programs.
      if (isThorough) {
        const run = sarl.run(backward ? read(print(invert(program))) : program, input, limits);
        assert.equal(shown(run), shown(expected), about);
        assert.doesNotMatch(run.fault?.message ?? "", /block|came to|_|undefined/, about);
      }
      return expected.output;
    };
    const output = holds(inputs[1], false);
    if (output) assert.deepEqual(holds(output, true), inputs[1]);
    holds(inputs[0], true);
  }
  const share = (what) => (counts.get(what) ?? 0) / counts.get("runs");
  const constructs = [
    "recursion",
    "mutual recursion",
    "uncall",
    "match",
    "local",
    "from",
    "other argument",
  ];
  if (RUNS > 300) {
    const percent = (what) => `${what} ${(100 * share(what)).toFixed(1)}%`;
    console.log(
      `${counts.get("runs")} runs: ${["halted", "failed", "limit"].map(percent).join(", ")}`,
    );
    for (const what of constructs) {
      console.log(`${percent(what)}, ${percent(`${what} and halted`)}`);
    }
  }
  for (const what of constructs) assert(share(`${what} and halted`) > 0.02, what);
  assert(share("failed") > 0.1 && share("limit") < 0.1);
});

Deno.test("printing, inverting twice and normalizing keep a program", () => {
  for (const { text, program, inputs } of programs(RUNS / 5)) {
    assert.equal(print(read(print(program))), print(program));
    assert.equal(print(invert(read(print(invert(program))))), print(program));
    const normal = print(sarl.canonical(program)),
      ordered = read(print(sarl.canonical(program, true)));
    assert.equal(print(sarl.canonical(read(normal))), normal, text);
    assert.equal(sarl.difference(program, ordered), undefined, text);
    assert.equal(
      shown(evaluate(ordered, inputs[0], 600)),
      shown(evaluate(program, inputs[0], 600)),
    );
  }
});

Deno.test("an uncall lowers to exactly the inverse of the call", () => {
  for (const { text } of programs(RUNS / 5)) {
    const [called, uncalled] = ["call", "uncall"].map((word) =>
      lower(read(text.replace("procedure main()", `$& ${word} all() procedure all()`)))
    );
    assert.equal(arl.difference(invertBlocks(called), uncalled), undefined, text);
  }
});

Deno.test("recursion over static trees unfolds, and a trace ends as its run does", async () => {
  let unfolded = 0;
  for (const { text, program, inputs: [input] } of programs(RUNS / 10)) {
    const expected = evaluate(program, input, 100);
    if (expected.outcome === "limit") continue;
    const moments = [], tracer = Object.assign((moment) => moments.push(moment), { control: true });
    assert.equal(shown(sarl.run(program, input, limits, tracer)), shown(expected));
    assert.equal(moments.at(-1).failed ?? false, expected.outcome === "failed", text);
    if (!expected.output) continue;
    const subject = await load({ name: "test.sarl", text });
    const residual = (await generatingExtension(subject, [...input.keys()]))(input);
    assert.equal(printStore(residual.staticOutput), shown(expected));
    unfolded++;
  }
  assert(unfolded > 5);
});
