/** A verdict claims no more than was shown. */
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { createRegistry, defaultLimits, experiment, list, sweep } from "../mod.ts";
import { folder, json, ROOT, store } from "./support.ts";

const machine = (...rules) => `start: s\nfinal: f\n${rules.join("\n")}\n`;

/** It has a path to its final state, but its head then rests on a symbol. */
const UNHALTING = machine("s _/_ a", "a right b", "b x/x f");

const STORE = {
  "int.rl": `(Program x) -> (Program x) with (T)
    a: entry if hd Program = 'boom goto b else c
    b: from a T ^= x goto d
    c: from a goto d
    d: fi hd Program = 'boom from b else c exit`,
  "inv.rl": "(Program) -> (Program) a: entry exit",
  "boom.spec": "Program = '(boom) x = '3",
  "nil.spec": "x = 'nil",
  "c.json": JSON.stringify({
    "L": { use: "store", instructions: "(fine boom)", sample: "x = '3", length: 2 },
    "L-int": "int.rl",
    "L-inv": "inv.rl",
  }),
};

Deno.test("a machine without a path to its final state is trivial", async () => {
  const here = folder({
    "apart.rtm": machine("s _/_ g", "h a/a f"),
    "no-blank.rtm": machine("s a/a f"),
    "apart.rcm": "start: s\nfinal: f\ncounters: x\ns x+ g\nh x- f\n",
  });
  const optimized = ["no-blank.rtm", "--set", "R-spec.optimize=true"];
  for (const args of [["apart.rtm"], ["apart.rcm", "--check", "0"], optimized]) {
    const { code, out } = await here.volte("experiment", ...args);
    assert.equal(code, 1, out);
    assert.match(out, /: trivial\n +why +no run can reach the exit/);
    assert.doesNotMatch(out, /equivalent|agrees/);
  }
  const { results } = await json(here, "experiment", "inc", "apart.rtm");
  assert.deepEqual(results.map(({ trivial }) => trivial), [false, true]);
  assert.match((await here.volte("report", "apart.rtm")).out, /<h1 class="open">○ Trivial/);
});

Deno.test("unchecked is no success, unless texts alone are asked for", async () => {
  const here = folder({ "m.rtm": UNHALTING, "apart.rtm": machine("s _/_ g", "h a/a f") });
  const { code, out, err } = await here.volte("experiment", "m.rtm");
  assert.equal(code, 3);
  assert.match(out, /^\(1\).*: unchecked: only texts were compared/m);
  assert.match(err, /with --tape or --input\. --check 0/);
  assert.equal((await here.volte("experiment", "m.rtm", "--check", "0")).code, 0);
  assert.equal((await here.volte("experiment", "m.rtm", "apart.rtm", "inc")).code, 1);
  const [{ alternative }] = await experiment("inc", {}, { check: 2 });
  assert.equal(alternative.behaviour.samples, 2);

  const none = ["sweep", "--states", "2", "--symbols", "2", "--shard", "2/2", "--check"];
  const unchecked = await here.volte(...none, "1");
  assert.deepEqual([unchecked.code, /Only texts were compared/.test(unchecked.out)], [3, true]);
  assert.equal((await here.volte(...none, "0")).code, 0);
});

Deno.test("a machine that never halts has one finding at every size", async () => {
  for (const rounds of [2, 3400]) {
    const rules = Array.from(
      { length: rounds },
      (_, i) => `${2 * i} right ${2 * i + 1}\n${2 * i + 1} _/1 ${2 * i + 2}`,
    );
    const text = `start: 0\nfinal: ${2 * rounds}\n${rules.join("\n")}`;
    assert.equal((await experiment({ name: "m.rtm", text }))[0].finding, "unchecked");
  }
});

Deno.test("--input adds a sample, and a bad one is shown at its line", async () => {
  const here = folder({
    "in.spec": "S_right = '(1 1 1 1 1 1 1 0)",
    "bad.spec": "\nS_rigth = '(z)",
  });
  const { results } = await json(here, "experiment", "inc", "--input", "in.spec", "--check", "1");
  assert.equal(results[0].alternative.behaviour.cost.sample, "S_right = '(1 1 1 1 1 1 1 0)\n");
  const { code, err } = await here.volte("experiment", "inc", "--input", "bad.spec");
  assert.deepEqual([code, /bad\.spec:2:1: error: S_rigth is not an input/.test(err)], [2, true]);
});

Deno.test("an experiment and a sweep say the same of each machine", async () => {
  const states = Number(Deno.env.get("VOLTE_STATES") ?? 3), rows = [];
  await sweep({ states, symbols: 2 }, {}, { check: "all", each: (some) => rows.push(...some) });
  assert.equal(new Set(rows.map(({ verdict, behaviour }) => verdict + behaviour)).size, 3);
  for (const { text, verdict, behaviour } of rows) {
    const [result] = await experiment({ name: "m.rtm", text });
    assert.deepEqual([result.verdict, result.behaviour.status], [verdict, behaviour], text);
  }
});

Deno.test("a crash of the interpreter that defines a language is shown with its line", async () => {
  const here = folder(STORE),
    config = ["--config", "c.json"],
    partial = ["--set", "L.partial=true"];
  const one = ["experiment", "boom.spec", "--input", "nil.spec", ...config];
  const { code, out, err } = await here.volte(...one);
  assert.equal(code, 1);
  assert.match(out, /behaviour +failed: on x = '3, p fails: T must be nil/);
  assert.match(err, /int\.rl:5:5: error: T must be nil[^]*L\.partial=true/);
  const allowed = await here.volte(...one, ...partial);
  assert.equal(allowed.code, 0);
  assert.match(allowed.out, /residuals and interpreter compute p on 2 samples, 1 of them failing/);
  for (const flags of [[], ["--halting"]]) {
    const found = await json(here, "sweep", ...config, ...flags);
    assert.deepEqual([found.code, found.finding, found.failed, found.wrong], [1, "failed", 3, 0]);
    assert.match(found.counterexamples[0], /T must be nil.*int\.rl:5:5[^]*Program = '\(boom\)/);
  }
  const { failed, halting, code: status } = await json(here, "sweep", ...config, ...partial);
  assert.deepEqual([status, failed, halting], [0, 0, 3]);
});

/** The program (boom) counts up to x before it fails, and any other does nothing. */
const LATE = {
  ...STORE,
  "int.rl": `(Program x) -> (Program x) with (i)
    a: entry if hd Program = 'boom && x > '3 goto b else d
    b: from a i ^= x * '0 goto l
    l: fi i = '0 from b else l i += '1 if i = x goto c else l
    c: from l assert(x < '9) goto m
    m: fi i = x from c else m i -= '1 if i = '0 goto e else m
    e: from m i ^= x * '0 goto d
    d: fi hd Program = 'boom && x > '3 from e else a exit`,
};

Deno.test("giving up a sample of the user's makes no success of a failure", async () => {
  const here = folder(LATE), command = ["experiment", "boom.spec", "--config", "c.json", "--input"];
  const finding = async (...args) => (await json(here, ...command, ...args)).results[0].finding;
  assert.equal(await finding("x = '500"), "failed");
  assert.equal(await finding("x = '500", "--max-steps", "100"), "unchecked");
  assert.equal(await finding("x = '100000000"), "unchecked");
});

Deno.test("a lower limit makes no success of a sweep that fails", async () => {
  const here = folder(LATE),
    command = ["sweep", "--config", "c.json", "--set", "L.sample=x = '500"];
  assert.equal((await json(here, ...command)).finding, "failed");
  const { code, results: [{ halting, unfinished }] } = await json(
    here,
    ...command,
    "--max-steps",
    "100",
  );
  assert.deepEqual([code, halting, unfinished], [3, 3, 3]);
  assert.equal((await json(here, ...command, "--max-steps", "100", "--halting")).code, 3);
});

Deno.test("a program that can only crash is found, though few are checked", async () => {
  const int = "(Program x) -> (Program x) a: entry assert(!(Program = '(boom boom))) exit";
  const here = folder({ ...STORE, "int.rl": int });
  const found = await json(here, "sweep", "--config", "c.json", "--check", "1");
  assert.deepEqual([found.code, found.checked, found.failed], [1, 2, 1]);
});

Deno.test("a record that took crashes for endless runs does not count them as checked", async () => {
  const here = folder(STORE);
  cpSync(join(ROOT, "tests/released/sweeps/crashing"), join(here.path, "s"), { recursive: true });
  const { machines, checked, halting, code } = await json(
    here,
    "sweep",
    "--config",
    "c.json",
    "--out",
    "s",
  );
  assert.deepEqual([machines, checked, halting, code], [6, 3, 3, 3]);
});

Deno.test("a proof is no success if its interpreter is wrong, or never reaches its exit", async () => {
  const text = Deno.readTextFileSync(join(ROOT, "plugins/machines/rtm/interpreter.rl"));
  const here = folder({
    "swapped.rl": text.replace(/'(LEFT|RIGHT)/g, (move) => move === "'LEFT" ? "'RIGHT" : "'LEFT"),
    "dead.rl": text.replace("start: entry", "$& assert('nil)"),
  });
  const swapped = await here.volte("prove", "--set", "L-int=swapped.rl");
  assert.equal(swapped.code, 1);
  assert.match(
    swapped.out,
    /^wrong: the texts agree for all machines, but the interpreter is wrong/,
  );
  here.write("m.rtm", swapped.out.slice(swapped.out.indexOf("start:")));
  const { results } = await json(here, "experiment", "m.rtm", "--set", "L-int=swapped.rl");
  assert.deepEqual([results[0].verdict, results[0].finding], ["equivalent", "wrong"]);
  const dead = await json(here, "prove", "--set", "L-int=dead.rl");
  assert.deepEqual([dead.code, dead.verdict], [1, "trivial"]);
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
