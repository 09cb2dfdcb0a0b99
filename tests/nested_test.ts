/** The language of `volte new --nested`. For a long run: VOLTE_PROGRAMS=10000 VOLTE_SEED=7. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { experiment, printStore, sweep } from "../mod.ts";
import { ENVIRONMENTS, GRAMMAR, withAssociationList } from "./environments.ts";
import { CONFIG, experimentsOnDrawn, NESTED, translation } from "./nested.ts";
import { runs } from "./programs.ts";
import { evaluate } from "./reference.ts";
import { arl, file, folder, store } from "./support.ts";

const SAMPLES = CONFIG.L.sample.map(store), STEPS = 2000;
const FIBONACCI = file(join(NESTED, "fibonacci.spec"));

const cost = ({ steps, jumps }) => steps + 2 * jumps;

/** The example's configuration, with other texts for some of its files. */
function configWith({ interpreter, inverter, grammar }) {
  const here = folder(), saved = (name, text) => (here.write(name, text), join(here.path, name));
  return {
    L: grammar ? { ...CONFIG.L, grammar: saved("grammar.spec", grammar) } : CONFIG.L,
    "L-int": interpreter ? saved("interpreter.sarl", interpreter) : CONFIG["L-int"],
    "L-inv": inverter ? saved("inverter.sarl", inverter) : CONFIG["L-inv"],
  };
}

Deno.test("the programs that `new --nested` writes compute what they say", async () => {
  const here = folder(), config = ["--config", "demo/config.json"];
  assert.equal((await here.volte("new", "demo", "--nested")).code, 0);
  const outputs = { fibonacci: [55, 89, 0], order: [2, 7, 1], root: [6, 12, 0] };
  for (const [name, [x, y, z]] of Object.entries(outputs)) {
    const { out } = await here.volte("run", `demo/${name}.spec`, ...config);
    assert.equal(out, `x = '${x}\ny = '${y}\nz = '${z}\n`);
  }
});

Deno.test("nested programs satisfy both equations", async (t) => {
  const count = runs(30), findings = { equivalent: 0, unchecked: 0 };
  for await (const result of experimentsOnDrawn(count, 30, CONFIG)) {
    const { verdict, alternative, finding } = result, text = printStore(result.programs.program);
    assert.deepEqual([verdict, alternative.verdict], ["equivalent", "equivalent"], text);
    assert(finding in findings, text);
    findings[finding]++;
  }
  await t.step(`${findings.equivalent} of ${count} halt on a sample`, () => {
    assert(findings.equivalent > count / 4);
  });
});

Deno.test("a wrong inverter gives a counterexample of a few forms", async () => {
  const { text } = file(CONFIG["L-inv"]), size = { states: 30, random: { count: 30, seed: 1 } };
  for (
    const [right, wrong, expected] of [
      ["('seq Second First)", "('seq First Second)", /^\(seq /],
      ["('if Assertion Then Else Test)", "('if Test Then Else Assertion)", /^\(if /],
      ["call invert(Do)", "", /\(from /],
    ]
  ) {
    const config = configWith({ inverter: text.replace(right, wrong) });
    const { counterexamples } = await sweep(size, config, {
      workers: 1,
      counterexamples: 1,
      check: 0,
    });
    const [, program] = /Program = '(.*)/.exec(counterexamples[0]);
    assert(program.match(/\w+/g).length < 25, program);
    assert.match(program, expected);
  }
});

function withoutAssertions(program) {
  const bare = (block) => ({
    ...block,
    steps: block.steps.filter(({ kind }) => kind !== "assert"),
  });
  return { ...program, blocks: program.blocks.map(bare) };
}

/** The costs of a program's optimized residual and of its translation, on each input that halts. */
async function costsOf({ equivalent, alternative, programs: { program } }, inputs) {
  const name = printStore(program), residual = alternative.futamura.program;
  assert(equivalent && alternative.equivalent, name);
  const direct = await arl(translation(program.get("Program")));
  return inputs.flatMap((input) => {
    const expected = evaluate(direct.program, input, STEPS);
    if (expected.outcome === "limit") return [];
    const run = evaluate(residual, input, 10 * STEPS);
    assert.equal(run.outcome, expected.outcome, name);
    if (run.outcome !== "halted") return [];
    assert.equal(printStore(run.output), printStore(expected.output), name);
    const bare = cost(evaluate(withoutAssertions(residual), input, 10 * STEPS));
    return [{ optimized: cost(run), bare, direct: cost(expected) }];
  });
}

const optimizing = (config) => ({ ...config, "R-spec": { optimize: true } });

async function assertCost(source, config, input, expected) {
  const [result] = await experiment(source, optimizing(config), { check: 0 });
  const [{ optimized, direct }] = await costsOf(result, [store(input)]);
  assert.deepEqual([optimized, direct], [expected, expected]);
}

/** `shares` of the programs that halt may be dearer: by their assertions alone, or otherwise. */
async function compareCosts(t, count, config, shares) {
  const dearer = { assertions: [], otherwise: [] };
  let halting = 0;
  for await (const result of experimentsOnDrawn(count, 30, optimizing(config), { check: 0 })) {
    const costs = await costsOf(result, SAMPLES), text = printStore(result.programs.program);
    if (costs.length > 0) halting++;
    if (costs.some(({ bare, direct }) => bare > direct)) dearer.otherwise.push(text);
    else if (costs.some(({ optimized, direct }) => optimized > direct)) {
      dearer.assertions.push(text);
    }
  }
  const [few, other] = [dearer.assertions.length, dearer.otherwise.length];
  await t.step(
    `${halting} of ${count} halt; ${few} are dearer by assertions, ${other} otherwise`,
    () => {
      assert(halting > count / 4);
      for (const [kind, texts] of Object.entries(dearer)) {
        assert(texts.length <= shares[kind] * halting, texts.join(""));
      }
    },
  );
}

Deno.test("an optimized residual costs no more than a direct translation", async (t) => {
  await assertCost(FIBONACCI, CONFIG, "x = '0 y = '0 z = '10", 75);
  // An `if` with two idle arms may leave two assertions, and a loop that can never turn leaves one.
  await compareCosts(t, runs(30), CONFIG, { assertions: 0.02, otherwise: 0 });
});

for (const [name, interpreter] of Object.entries(ENVIRONMENTS)) {
  Deno.test(`an environment that is a ${name} leaves no overhead in a loop`, async (t) => {
    const config = configWith({ interpreter, grammar: GRAMMAR });
    const text = `Program = '(from (equal (get y) (number 0))
      (seq (add y (number 1)) (sub z (number 1))) (skip) (equal (get z) (number 0)))`;
    await assertCost({ name: "loop.spec", text }, config, "x = '0 y = '0 z = '100", 402);
    // A swap in one arm of an `if` does not always stay there.
    await compareCosts(t, runs(20), config, { assertions: 0.2, otherwise: 0.03 });
  });
}

Deno.test("specializing gains little where the names are dynamic", async () => {
  const gain = async (config) => {
    const [{ alternative }] = await experiment(FIBONACCI, config, { check: 1 });
    const { interpreter, futamura } = alternative.behaviour.cost;
    return interpreter / futamura;
  };
  const empty = "((item . holder) . values) <- values";
  const [apart, paired, mixed] = await Promise.all([
    CONFIG,
    ...[
      `${empty} values <- ((item . 'nil) . values)`,
      `${empty} values <- ((Name . 'nil) . values) Name <- item`,
    ].map((take) => configWith({ interpreter: withAssociationList(take) })),
  ].map(gain));
  assert(apart > 5 && paired < 3 && mixed < 1.1, `${[apart, paired, mixed]}`);
});
