/** A verdict claims no more than was shown. */
import assert from "node:assert/strict";
import { createRegistry, defaultLimits, experiment, list } from "../mod.ts";
import { folder, json, store } from "./support.ts";

const machine = (...rules) => `start: s\nfinal: f\n${rules.join("\n")}\n`;

/** It halts only on a tape that starts with z, a blank and x, which is no sample of Volte's making. */
const PICKY = machine(
  "s _/_ a",
  "a right b",
  "b z/z c",
  "c right d",
  "d _/_ e",
  "e right g",
  "g x/y h",
  "h left i",
  "i left j",
  "j left f",
);

Deno.test("a machine that cannot halt is trivial, whatever keeps it from the exit", async () => {
  const here = folder({
    "apart.rtm": machine("s _/_ g", "h a/a f"),
    "no-blank.rtm": machine("s a/a f"),
    "apart.rcm": "start: s\nfinal: f\ncounters: x\ns x+ g\nh x- f\n",
  });
  for (
    const args of [["apart.rtm"], ["no-blank.rtm"], ["apart.rcm"], [
      "no-blank.rtm",
      "--set",
      "R-spec.optimize=true",
    ]]
  ) {
    const { code, out } = await here.volte("experiment", ...args);
    assert.equal(code, 1, out);
    assert.match(out, /: trivial\n +why +no run can reach the exit/);
    assert.doesNotMatch(out, /equivalent|agrees/);
  }
  const { results } = await json(here, "experiment", "inc", "apart.rtm");
  assert.deepEqual(results.map(({ trivial }) => trivial), [false, true]);
  assert.match((await here.volte("report", "apart.rtm")).out, /<h1 class="open">○ Trivial/);
});

Deno.test("behaviour is unchecked until a sample halts, and --tape and --input add samples", async () => {
  const here = folder({
    "m.rtm": PICKY,
    "in.spec": "S_right = '(z BLANK x)",
    "bad.spec": "\nS_rigth = '(z)",
  });
  const statuses = async (...flags) => {
    const { results: [result] } = await json(here, "experiment", "m.rtm", ...flags);
    return [result, result.alternative].map((
      { behaviour },
    ) => [behaviour.status, behaviour.agrees]);
  };
  assert.deepEqual(await statuses(), Array(2).fill(["unchecked", false]));
  assert.deepEqual(
    await statuses("--tape", "x", "--tape", "z _ x"),
    Array(2).fill(["agrees", true]),
  );
  assert.deepEqual(await statuses("--input", "in.spec"), Array(2).fill(["agrees", true]));
  const { out, err } = await here.volte("experiment", "m.rtm");
  assert.match(out + err, /behaviour +unchecked[^]*with --tape or --input/);
  const bad = await here.volte("experiment", "m.rtm", "--input", "bad.spec");
  assert.deepEqual([bad.code, /bad\.spec:2:1: error: S_rigth is not an input/.test(bad.err)], [
    2,
    true,
  ]);
});

Deno.test("a mismatch shows only the variables that differ, in two texts that differ", async () => {
  const mismatchWith = async (change, inputs) => {
    const registry = (await createRegistry()).register({
      kind: "language",
      name: "odd",
      summary: "",
      create: async (_, registry) => {
        const rtm = await registry.create("language", "rtm");
        return {
          ...rtm,
          run(...args) {
            const run = rtm.run(...args);
            return {
              ...run,
              output: new Map([...run.output].map(([name, v]) => [name, change(v)])),
            };
          },
        };
      },
    });
    for (const [kind, name] of [["interpreter", "rtm-interpreter"], ["inverter", "rtm-inverter"]]) {
      const side = kind === "inverter" ? "language" : "interprets";
      registry.register({ ...registry.get(kind, name), name: `odd-${kind}`, [side]: "odd" });
    }
    const language = await registry.create("language", "odd");
    const { text } = registry.get("language", "rtm").examples.flip;
    const program = language.parse({ name: "flip", text }, "rtm", defaultLimits);
    const subject = { name: "flip", languageName: "odd", language, program };
    const [{ alternative }] = await experiment(subject, {}, { registry, inputs });
    assert.equal(alternative.behaviour.status, "wrong");
    return alternative.behaviour.mismatch;
  };
  const wide = await mismatchWith((tape) => tape && { ...tape, hd: BigInt(tape.hd) });
  assert.match(wide, /should give item 1 of S_right = '0 \(a bigint\), but gives .* \(a number\)$/);
  const late = await mismatchWith(
    () => list([...Array(60).fill(0), 1]),
    [store(`S_right = '(${"1 ".repeat(61)})`)],
  );
  assert.match(late, /should give item 61 of S_right = '1, but gives item 61 of S_right = '0$/);
  assert.doesNotMatch(wide + late, /Rules|Start/);
});
