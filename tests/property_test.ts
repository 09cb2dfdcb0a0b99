import assert from "node:assert/strict";
import {
  createRegistry,
  defaultLimits,
  difference,
  invert,
  optimize,
  printStore,
  VolteError,
} from "../mod.ts";
import { forPrograms, runs } from "./programs.ts";
import { evaluate } from "./reference.ts";
import { arl, print, store } from "./support.ts";

const RUNS = runs(600);
const STEPS = 300;
const limits = { ...defaultLimits, steps: STEPS };
const registry = await createRegistry();

const forAllPrograms = (law) => forPrograms(RUNS, law);

const shown = ({ outcome, output }) => outcome === "halted" ? printStore(output) : outcome;

/** Both must be well formed; the second must also survive printing. */
async function reread(subject) {
  assert.deepEqual(subject.language.check(subject.program).map(({ message }) => message), []);
  const again = await arl(print(subject));
  assert.equal(difference(subject.language, subject.program, again.program), undefined);
  return again.program;
}

Deno.test("the engine agrees with the plain evaluator on outputs, failures and counts", async () => {
  const outcomes = { halted: 0, failed: 0, limit: 0 };
  await forAllPrograms(({ language, program }, { inputs }) => {
    for (const input of inputs.map(store)) {
      const expected = evaluate(program, input, STEPS), run = language.run(program, input, limits);
      assert.equal(shown(run), shown(expected));
      if (run.outcome !== "limit") {
        assert.deepEqual([run.steps, run.jumps], [expected.steps, expected.jumps]);
      }
      outcomes[run.outcome]++;
    }
  });
  assert(
    outcomes.halted > RUNS && outcomes.failed > RUNS && outcomes.limit > 0,
    JSON.stringify(outcomes),
  );
});

Deno.test("each inverter's result runs as the program does backward, and undoes it", async () => {
  await forAllPrograms(async (subject, { inputs }) => {
    const { language, program } = subject;
    for (const { name } of registry.all("inverter").filter((plugin) => plugin.language === "arl")) {
      const inverse = await reread(
        await invert(subject, name === "arl-inverter" ? {} : { use: name }),
      );
      for (const input of inputs.map(store)) {
        const forward = language.run(program, input, limits);
        if (forward.outcome === "halted") {
          assert.equal(shown(language.run(inverse, forward.output, limits)), printStore(input));
        }
        const arbitrary = new Map(
          program.outputs.map((variable) => [variable, input.get(variable) ?? null]),
        );
        assert.equal(
          shown(language.run(inverse, arbitrary, limits)),
          shown(evaluate(program, arbitrary, STEPS, true)),
        );
      }
    }
    assert.equal(print(await invert(await invert(subject))), print(subject));
  });
});

Deno.test("labels, block order and variable names do not change the canonical form", async () => {
  await forAllPrograms(async ({ language, program }, { shuffled }) => {
    const other = (await arl(shuffled.replace(/\b[xn]\b/g, (name) =>
      ({ x: "n", n: "z" })[name]))).program;
    assert.equal(difference(language, program, other), undefined);
    assert.equal(
      language.print(language.canonical(other)),
      language.print(language.canonical(program)),
    );
  });
});

Deno.test("an optimized program computes the same partial function at no more cost", async () => {
  await forAllPrograms(async (subject, { inputs }) => {
    const optimized = await reread(await optimize(subject));
    for (const input of inputs.map(store)) {
      const expected = evaluate(subject.program, input, STEPS),
        run = evaluate(optimized, input, 100 * STEPS);
      if (expected.outcome !== "limit") assert.equal(shown(run), shown(expected));
      if (expected.outcome === "halted") {
        assert(run.steps + 2 * run.jumps <= expected.steps + 2 * expected.jumps);
      }
    }
  });
});

/** Each registered specializer of ARL: under each analysis, and with each switch turned on. */
const SPECIALIZERS = registry.all("specializer").filter(({ language }) => language === "arl")
  .flatMap(({ name: use, options }) => {
    const schemas = Object.entries(options?.properties ?? {});
    const choices = schemas.filter(([, { plugin }]) => plugin)
      .flatMap(([key, { plugin }]) =>
        registry.all(plugin).map(({ name }) => ({ use, [key]: name }))
      );
    const switched = schemas.filter(([, { type }]) => type === "boolean")
      .map(([key]) => ({ use, ...choices.at(-1), [key]: true }));
    return [...choices.length > 0 ? choices : [{ use }], ...switched];
  });

for (const choice of SPECIALIZERS) {
  Deno.test(`a residual computes what its source does, under ${JSON.stringify(choice)}`, async () => {
    let specialized = 0;
    await forAllPrograms(async (subject, { inputs, given, forced, shuffled }) => {
      const fixed = new Map([...store(inputs[0])].filter(([name]) => given.includes(name)));
      const specialize = async (source) => {
        const specializer = await registry.create("specializer", choice.use, {
          ...choice,
          growth: 6,
        });
        specializer.annotate?.(source.program, given, forced);
        const extension = specializer.generate(source.program, given, forced);
        try {
          return extension(fixed, { ...limits, steps: 3000 });
        } catch (error) {
          // A static loop may well run for 2^53 turns.
          if (!(error instanceof VolteError && error.kind === "limit")) throw error;
        }
      };
      const residual = await specialize(subject);
      if (!residual) return;
      specialized++;
      const program = await reread({ ...subject, program: residual.program });
      for (const text of inputs) {
        const dynamic = new Map([...store(text)].filter(([name]) => !given.includes(name)));
        const expected = evaluate(subject.program, new Map([...fixed, ...dynamic]), STEPS);
        const run = subject.language.run(program, dynamic, { ...limits, steps: 100 * STEPS });
        if (expected.outcome !== "limit") {
          assert.equal(
            shown({ ...run, output: new Map([...residual.staticOutput, ...run.output]) }),
            shown(expected),
          );
        }
      }
      assert.equal(
        difference(subject.language, program, (await specialize(await arl(shuffled))).program),
        undefined,
      );
    });
    assert(specialized > 0.9 * RUNS);
  });
}

Deno.test("a compiled module computes what the program does, both ways", async () => {
  let count = 0;
  await forAllPrograms(async ({ language, program }, { inputs }) => {
    // Each import makes the next one slower, so at most a thousand are made.
    if (count++ % Math.max(10, Math.ceil(RUNS / 1000)) !== 0) return;
    const module = await import(
      `data:text/javascript,${encodeURIComponent(language.compile(program))}`
    );
    for (const input of inputs.map(store)) {
      const expected = evaluate(program, input, STEPS),
        forward = () => module.forward(Object.fromEntries(input), { maxSteps: STEPS });
      if (expected.outcome !== "halted") {
        assert.throws(forward, { name: expected.outcome === "limit" ? "RangeError" : "Error" });
      } else {
        assert.deepEqual(forward(), Object.fromEntries(expected.output));
        assert.deepEqual(module.backward(forward()), Object.fromEntries(input));
      }
    }
  });
});
