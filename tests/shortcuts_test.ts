/** Jumping over static loops changes nothing but the time. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { createRegistry, defaultLimits, experiment, invert, printStore } from "../mod.ts";
import { Timetable } from "../plugins/arl/engine/track.ts";
import { generate } from "./programs.ts";
import { ruleList, scanner } from "./scanners.ts";
import { arl, file, print, ROOT, seeded, SHARED, sharedTest, store } from "./support.ts";

/** For a long run: VOLTE_PROGRAMS=100000 VOLTE_SEED=7. */
const RUNS = Number(Deno.env.get("VOLTE_PROGRAMS") ?? 200);
const below = seeded(Number(Deno.env.get("VOLTE_SEED") ?? 1));
const registry = await createRegistry();

// Results cannot show that a jump was made, so this counts them.
let jumps = 0;
const { idleUntil } = Timetable.prototype;
Timetable.prototype.idleUntil = function (from, ...rest) {
  const to = idleUntil.call(this, from, ...rest);
  jumps += to > from;
  return to;
};

function sameBothWays(work, about) {
  const steps = below(4) === 0 ? below(600) : 20_000;
  const [slow, fast] = ["none", "eager"].map((shortcuts) => {
    try {
      return work({ ...defaultLimits, steps, shortcuts });
    } catch (error) {
      if (!error.faults) throw error;
      return error.faults;
    }
  });
  assert.deepEqual(fast, slow, `within ${steps} steps:\n${about}`);
}

async function holds(subject, fixed, rest) {
  const { language, program } = subject, about = print(subject) + printStore(fixed);
  const bta = below(2) ? "uniform" : "pointwise";
  const specializer = await registry.create("specializer", "offline", { bta, growth: 12 });
  const extension = specializer.generate(program, [...fixed.keys()]);
  sameBothWays((limits) => {
    const { program, staticOutput, ...more } = extension(fixed, limits);
    const origins = [];
    language.relabel(program, ({ values }) => (origins.push(values.map(shown)), "b"));
    return [language.print(program), printStore(staticOutput), origins, more];
  }, `${bta}\n${about}`);
  sameBothWays((limits) => {
    const { output, ...more } = language.run(program, new Map([...fixed, ...rest]), limits);
    return [printStore(output), more];
  }, about);
}

const shown = (value) => printStore(new Map([["x", value]]));

Deno.test("random scanning interpreters specialize and run alike with and without jumps", async () => {
  const before = jumps;
  for (let i = 0; i < RUNS; i++) {
    const { text, rules, last } = scanner(below), forward = await arl(text);
    const fixed = store(`Begin = '0\nEnd = '${last}\nRules = '${rules}`);
    if (below(2)) await holds(forward, fixed, store("D = '0"));
    else await holds(await invert(forward), fixed, store(`D = '${last}\nTurns = '0`));
  }
  assert(jumps - before > 5 * RUNS, `${jumps - before} jumps`);
});

async function holdsOnBadMachines(source, [start, final], printRule) {
  const forward = await arl(source), both = [forward, await invert(forward)], before = jumps;
  for (let i = 0; i < RUNS; i++) {
    const { rules, last } = ruleList(below, printRule);
    const fixed = store(`${start} = '0\n${final} = '${last}\nRules = '${rules}`);
    await holds(both[below(2)], fixed, store("S_right = '(a a b)"));
  }
  assert(jumps - before > RUNS / 2, `${jumps - before} jumps`);
}

Deno.test("so does the built-in interpreter on machines that are not well formed", () =>
  holdsOnBadMachines(
    file(join(ROOT, "plugins/machines/rtm/interpreter.rl")).text,
    ["Start", "Final"],
    (from, to) => {
      const actions = ["(BLANK . BLANK)", "(BLANK . a)", "(a . BLANK)", "LEFT", "RIGHT", "STAY"];
      return `(${from} . (${actions[below(6)]} . ${to}))`;
    },
  ));

sharedTest(
  "so does the paper's Figure 5",
  () =>
    holdsOnBadMachines(file(join(SHARED, "paper/fig5.rl")).text, ["Start", "Final"], (from, to) => {
      const actions = [
        "BLANK . (BLANK",
        "BLANK . (a",
        "a . (BLANK",
        "SLASH . (LEFT",
        "SLASH . (RIGHT",
      ];
      return `(${from} . (${actions[below(5)]} . ${to})))`;
    }),
);

Deno.test("so do random programs", async () => {
  for (let i = 0; i < RUNS; i++) {
    const { text, inputs, given } = generate(below), input = [...store(inputs[0])];
    const [fixed, rest] = [true, false].map((isGiven) =>
      new Map(input.filter(([name]) => given.includes(name) === isGiven))
    );
    await holds(await arl(text), fixed, rest);
  }
});

const line = (states, tape = "") =>
  `start: 0\nfinal: ${states}\ntape: ${tape}\n` +
  Array.from({ length: states }, (_, i) => `${i} ${i % 2 ? "left" : "right"} ${i + 1}\n`).join("");

Deno.test("a sample that the interpreter has no time for still checks the residuals", async () => {
  const idle = Array.from({ length: 2000 }, (_, i) => `u${i} a/a v${i}\n`).join("");
  const text =
    `start: s\nfinal: f\ns _/_ g\ng right l\nl a/b g\nl _/_ h\nh left k\nk b/b h\nk _/_ f\n` +
    `${idle}tape: ${"a ".repeat(20_000)}\n`;
  const [{ alternative: { behaviour } }] = await experiment({ name: "long.rtm", text });
  assert.deepEqual([behaviour.status, behaviour.uninterpreted], ["agrees", 1]);
});

Deno.test("a large residual is whole when it is asked for, and its difference is traced", async () => {
  const text = `${line(9000).replace("final: 9000", "final: f")}9000 _/_ f\n9000 a/a f\n`;
  const [{ alternative }] = await experiment({ name: "line.rtm", text }, {
    "L-inv": { order: "keep" },
  });
  assert(alternative.futamura.blocks > 50_000);
  assert.equal(alternative.futamura.program.blocks.length, alternative.futamura.blocks);
  assert.match(alternative.difference[0].serves, /^state 9000, rule/);
});

Deno.test("40 nested loops that each let a variable grow need few restarts", async () => {
  const loops = Array.from({ length: 40 }, (_, k) => k), last = loops.length - 1;
  const { program } = await arl(
    `(d) -> (d ${loops.map((k) => `i${k}`).join(" ")})
    e: entry ${loops.map((k) => `i${k} ^= '0`).join(" ")} goto h0
    x: from t0 exit ` + loops.map((k) => `
      h${k}: fi d = '0 from ${k ? `h${k - 1}` : "e"} else b${k} goto ${
      k < last ? `h${k + 1}` : `t${k}`
    }
      b${k}: from t${k} i${k} += '1 goto h${k}
      t${k}: from ${k < last ? `t${k + 1}` : `h${k}`} if d = i${k} goto ${
      k ? `t${k - 1}` : "x"
    } else b${k}`).join(""),
  );
  const uniform = await registry.create("analysis", "uniform"), divide = uniform.divide;
  let divisions = 0;
  const counting = await createRegistry();
  counting.register({
    kind: "analysis",
    name: "counting",
    summary: "Counts its calls",
    language: "arl",
    create: () => ({ divide: (...args) => (divisions++, divide(...args)) }),
  });
  const specializer = await counting.create("specializer", "offline", {
    bta: "counting",
    growth: 2,
  });
  const { notes } = specializer.generate(program, [])(new Map(), defaultLimits);
  assert.equal(new Set(notes.map(({ message }) => message.split(" ")[0])).size, 40);
  assert(divisions < 10, `${divisions} divisions`);
});

Deno.test("jumped steps count towards every limit but the default one", async () => {
  const { language, program } = await arl(
    file(join(ROOT, "plugins/machines/rtm/interpreter.rl")).text,
  );
  const rules = Array.from({ length: 80_000 }, (_, i) => `(${i} STAY . ${i + 1})`).reverse();
  const input = store(`Start = '0 Final = '80000 S_right = 'nil Rules = '(${rules.join(" ")})`);
  const { outcome, steps } = language.run(program, input, defaultLimits);
  assert(outcome === "halted" && steps > 2e10, `${outcome} after ${steps}`);
  const within = (steps) => language.run(program, input, { ...defaultLimits, steps }).outcome;
  assert.deepEqual([within(steps - 1), within(steps)], ["limit", "halted"]);
});

Deno.test("searches with much other work between them are jumped over too", async () => {
  const last = 1500;
  const blocks = Array.from(
    { length: last + 1 },
    (_, i) =>
      `b${i}: ${i ? `from b${i - 1}` : "entry"} x += '${i} ${i < last ? `goto b${i + 1}` : "exit"}`,
  );
  const { language, program } = await arl(`(x) -> (x)\n${blocks.join("\n")}`);
  const self = await arl(file(join(ROOT, "plugins/arl/self/interpreter.rl")).text);
  const input = store(`${language.print(program, "spec")}Value = '(1)`), before = jumps;
  const [slow, fast] = ["none", undefined].map((shortcuts) => {
    const { output, ...more } = language.run(self.program, input, { ...defaultLimits, shortcuts });
    return [shown(output.get("Value")), more];
  });
  assert.deepEqual(fast, slow);
  assert.equal(fast[0], shown(store(`x = '(${1 + last * (last + 1) / 2})`).get("x")));
  assert(jumps - before > last, `${jumps - before} jumps`);
});
