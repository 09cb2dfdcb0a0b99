/** Jumps over searches change nothing but the time. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { createRegistry, defaultLimits, invert, list, load, printStore } from "../mod.ts";
import { SCANS } from "../bench/inputs.ts";
import { generate } from "./programs.ts";
import { ruleList, scanner } from "./scanners.ts";
import { arl, file, print, ROOT, seeded, SHARED, sharedTest, store } from "./support.ts";

/** For a long run: VOLTE_PROGRAMS=100000 VOLTE_SEED=7. */
const RUNS = Number(Deno.env.get("VOLTE_PROGRAMS") ?? 200);
const below = seeded(Number(Deno.env.get("VOLTE_SEED") ?? 1));
const registry = await createRegistry();

/** Jobs that ended within a limit that was too low without jumps, which shows that they jumped. */
let jumped = 0;

/** `work` gives nothing where it reaches the limit. */
function sameBothWays(work, about) {
  const within = (steps, jumpOverSearches) => work({ ...defaultLimits, steps, jumpOverSearches });
  const whole = within(20_000, "never");
  if (whole) assert.deepEqual(within(20_000, "always"), whole, about);
  const few = below(300), fast = within(few, "always"), slow = within(few, "never");
  if (fast || slow) assert.deepEqual(fast, whole ?? within(1e7, "never"), `${few}: ${about}`);
  if (fast && !slow) jumped++;
}

async function holds(subject, fixed, rest) {
  const { language, program } = subject, about = print(subject) + printStore(fixed);
  const bta = below(2) ? "uniform" : "pointwise";
  const specializer = await registry.create("specializer", "offline", { bta, growth: 12 });
  const extension = specializer.generate(program, [...fixed.keys()]);
  sameBothWays((limits) => {
    const residual = unlessLimited(() => extension(fixed, limits));
    if (!residual) return;
    const { program, staticOutput, ...more } = residual;
    const origins = [];
    language.relabel(program, ({ values }) => (origins.push(values.map(shown)), "b"));
    return [language.print(program), printStore(staticOutput), origins, more];
  }, `${bta}\n${about}`);
  sameBothWays((limits) => {
    const { output, ...more } = language.run(program, new Map([...fixed, ...rest]), limits);
    return more.outcome === "limit" ? undefined : [printStore(output), more];
  }, about);
}

function unlessLimited(work) {
  try {
    return work();
  } catch (error) {
    if (error.kind !== "limit") throw error;
  }
}

const shown = (value) => printStore(new Map([["x", value]]));

Deno.test("random scanning interpreters specialize and run alike with and without jumps", async () => {
  const before = jumped;
  for (let i = 0; i < RUNS; i++) {
    const { text, rules, last } = scanner(below), forward = await arl(text);
    const fixed = store(`Begin = '0\nEnd = '${last}\nRules = '${rules}`);
    if (below(2)) await holds(forward, fixed, store("D = '0"));
    else await holds(await invert(forward), fixed, store(`D = '${last}\nTurns = '0`));
  }
  assert(jumped - before > RUNS / 20, `${jumped - before} jumped`);
});

async function holdsOnBadMachines(source, [start, final], printRule) {
  const forward = await arl(source), both = [forward, await invert(forward)], before = jumped;
  for (let i = 0; i < RUNS; i++) {
    const { rules, last } = ruleList(below, printRule);
    const fixed = store(`${start} = '0\n${final} = '${last}\nRules = '${rules}`);
    await holds(both[below(2)], fixed, store("S_right = '(a a b)"));
  }
  assert(jumped > before, "no job jumped");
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

const interpreter = await arl(file(join(ROOT, "plugins/machines/rtm/interpreter.rl")).text);

/** A machine that goes through its rules from last to first. */
function backwards(count) {
  const rules = Array.from({ length: count }, (_, i) => `(${i} STAY . ${i + 1})`).reverse();
  return store(`Start = '0 Final = '${count} Rules = '(${rules.join(" ")})`);
}

/** The least limit under which a job ends. Every higher one that is tried must give its result. */
function leastLimit(job) {
  const result = job(Infinity);
  let low = 0, high = 2 ** 22;
  for (const steps of [high, 1e10, 2e10]) assert.deepEqual(job(steps), result);
  while (high - low > 1) {
    const middle = (low + high) / 2, found = job(middle);
    if (found) assert.deepEqual(found, result);
    [low, high] = found ? [low, middle] : [middle, high];
  }
  for (const more of [1, 7, 1000, 65_536]) assert.deepEqual(job(high + more), result);
  for (const less of [2, 7, 1000, 65_536]) assert.equal(job(high - less), undefined);
  return high;
}

Deno.test("a limit counts the work that is done, so raising it stops no run or specialization", async () => {
  const { language, program } = interpreter, machine = backwards(1200);
  const input = new Map([...machine, ["S_right", null]]);
  const all = language.run(program, input, { ...defaultLimits, jumpOverSearches: "never" }).steps;
  const least = leastLimit((steps) => {
    const run = language.run(program, input, { ...defaultLimits, steps });
    return run.outcome === "halted" ? assert.equal(run.steps, all) ?? true : undefined;
  });
  assert(least < all / 5, `${least} of ${all}`);
  const specializer = await registry.create("specializer", "offline");
  const extension = specializer.generate(program, [...machine.keys()]);
  const blocksWithin = (steps) =>
    unlessLimited(() => extension(machine, { ...defaultLimits, steps }).program.blocks.length);
  assert(leastLimit(blocksWithin) < all / 5);
});

Deno.test("a run of over 10^10 steps halts under low limits too, and can be traced near its end", () => {
  const { language, program } = interpreter;
  const input = new Map([...backwards(80_000), ["S_right", null]]);
  const limits = { ...defaultLimits, steps: 1e8 };
  const { outcome, steps } = language.run(program, input, limits), seen = [];
  assert(outcome === "halted" && steps > 2e10, `${outcome} after ${steps}`);
  const from = steps - 1000;
  language.run(
    program,
    input,
    limits,
    Object.assign((moment) => seen.push(moment.steps), { from }),
  );
  assert.deepEqual(seen.slice(1), Array.from({ length: 1001 }, (_, i) => from + i));
});

/** Each of 600 rounds moves L onto a bottom, as far as `stop`, and back. X and Y then change places. */
const onto = (bottom, stop = "!L", extra = "skip") =>
  `(L X Y) -> (L X Y) with (D h i)
  start: entry i ^= '0 goto round
  round: fi i = '0 from start else next D ^= ('mark . ${bottom}) goto a
  a: fi hd D = 'mark from round else a (h . L) <- L ${extra} D <- (h . D) if ${stop} goto b else a
  b: fi ${stop} from a else b (h . D) <- D L <- (h . L) if hd D = 'mark goto next else b
  next: from b D ^= ('mark . ${bottom}) (X . Y) <- (Y . X) i += '1 if i = '600 goto stop else round
  stop: from next i ^= '600 exit`;

Deno.test("on lists that are made to mislead, jumping reads little more than the steps would", async () => {
  let reads = 0;
  class Counting {
    #tl;
    constructor(hd, tl) {
      [this.hd, this.#tl] = [hd, tl];
    }
    get tl() {
      return reads++, this.#tl;
    }
  }
  const counting = (hd, tl) => new Counting(hd, tl);
  const times = (count, item) => Array.from({ length: count }, (_, i) => item(i));
  const counted = (items) => items.reduceRight((tl, hd) => counting(hd, tl), null);
  const tree = (depth, leaf) => times(depth, () => 0).reduce((half) => counting(half, half), leaf);
  const upTo = (count) => counted(times(count, (i) => i));
  const deep = counted(times(300, () => upTo(30)));
  for (
    const [shape, text, L, bottom] of [
      ["bottoms differ at their ends", onto("(X . i)"), upTo(300), () => upTo(20_000)],
      ["long bottoms are equal copies", onto("X"), upTo(300), () => upTo(20_000)],
      ["bottoms are huge as trees", onto("X"), upTo(300), () => tree(60, "leaf")],
      ["a long list is barely entered", onto("i", "hd D = '200"), upTo(100_000), () => null],
      ["items are read deeply", onto("i", "!L", `assert(${"tl ".repeat(20)}h)`), deep, () => null],
    ]
  ) {
    const { language, program } = await arl(text);
    const input = new Map([["L", L], ["X", bottom()], ["Y", bottom()]]);
    const [slow, fast] = ["never", undefined].map((jumpOverSearches) => {
      reads = 0;
      const run = language.run(program, input, { ...defaultLimits, jumpOverSearches });
      assert.equal(run.outcome, "halted", shape);
      return { steps: run.steps, reads };
    });
    assert.equal(fast.steps, slow.steps, shape);
    assert(fast.reads < slow.reads + 4 * slow.steps, `${shape}: ${fast.reads}, ${slow.steps}`);
  }
});

Deno.test("a list that is scanned onto a changing bottom keeps its result and its steps", async () => {
  const { language, program } = await arl(SCANS);
  const input = new Map([["L", list(Array(2000).fill(1))], ["n", 100]]);
  const [slow, fast] = ["never", undefined].map((jumpOverSearches) => {
    const { output, ...more } = language.run(program, input, {
      ...defaultLimits,
      jumpOverSearches,
    });
    return [printStore(output), more];
  });
  assert.deepEqual([fast, fast[1].outcome], [slow, "halted"]);
});

Deno.test("searches with much other work between them are jumped over too", async () => {
  const last = 1500;
  const blocks = Array.from(
    { length: last + 1 },
    (_, i) =>
      `b${i}: ${i ? `from b${i - 1}` : "entry"} x += '${i} ${i < last ? `goto b${i + 1}` : "exit"}`,
  );
  const { language, program } = await arl(`(x) -> (x)\n${blocks.join("\n")}`);
  const self = await load(file(join(ROOT, "plugins/arl/self/interpreter.sarl")));
  const input = store(`${language.print(program, "spec")}Value = '(1)`);
  const within = (limits) => {
    const { output, ...more } = self.language.run(self.program, input, {
      ...defaultLimits,
      ...limits,
    });
    return [printStore(output), more];
  };
  const slow = within({ jumpOverSearches: "never" });
  assert.deepEqual(within({ steps: Math.round(slow[1].steps / 2) }), slow);
  assert(slow[0].includes(`Value = '(${1 + last * (last + 1) / 2})`));
});
