/** A sweep runs machines too, and its folder can be trusted. */
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { createRegistry, defaultLimits, printStore, sweep } from "../mod.ts";
import { folder, json, ROOT, seeded, VOLTE } from "./support.ts";

const SMALL = ["sweep", "--states", "3", "--symbols", "2"], KEEP = ["--set", "L-inv.order=keep"];
/** On a short sweep, workers cost more than they save. */
const ALONE = ["--workers", "1"];
const using = (
  name,
) => ["--set", `plugins=${join(ROOT, "tests/plugins/changed.ts")}`, "--set", `L-int=${name}`];

Deno.test("an interpreter that swaps left and right is shown to be wrong, with a machine and a tape", async () => {
  const here = folder();
  const { code, out } = await here.volte(
    "sweep",
    "--states",
    "4",
    "--symbols",
    "2",
    ...using("swapped"),
    "--out",
    "s",
  );
  assert.equal(code, 1);
  assert.match(out, /equivalent +17,640[^]*checked +1,000[^]*wrong +[1-9]/);
  assert.match(
    out,
    /The behaviour is wrong: .*on S_right = '.*L-int swapped should[^]*L-int=swapped[^]*start: 1/,
  );
  const again = await here.volte(
    "experiment",
    "--config",
    "s/config.json",
    "s/counterexample-1.rtm",
  );
  assert.deepEqual([again.code, /behaviour +wrong/.test(again.out)], [1, true]);
});

Deno.test("an interpreter that can never exit is no success, even if nothing is run", async () => {
  const here = folder(), all = await json(here, ...SMALL, ...using("exitless"));
  assert.deepEqual([all.code, all.trivial, all.wrong > 0], [1, 272, true]);
  const { code, out } = await here.volte(...SMALL, ...using("exitless"), "--check", "0");
  assert.deepEqual([code, /Every machine is trivial/.test(out)], [1, true]);
});

Deno.test("the checked machines are spread over the space, so that shards add up", async () => {
  const size = { states: 3, symbols: 2 }, numbers = [];
  const each = (rows) =>
    numbers.push(...rows.filter((r) => r.behaviour === "agrees").map((r) => r.number));
  const whole = await sweep(size, {}, { check: 50, each });
  assert.deepEqual([whole.checked, whole.halting], [50, numbers.length]);
  assert(numbers[0] < 100 && numbers.at(-1) > 204, `${numbers}`);
  let checked = 0, halting = 0;
  for (const index of [1, 2, 3]) {
    const part = await sweep(size, {}, { check: 50, shard: { index, count: 3 } });
    checked += part.checked;
    halting += part.halting;
  }
  assert.deepEqual([checked, halting], [50, whole.halting]);
  const all = await sweep(size, {}, { check: "all" }),
    kept = await sweep({ ...size, halting: true });
  assert.deepEqual([all.checked, kept.machines, kept.halting, kept.trivial], [
    272,
    all.halting,
    all.halting,
    0,
  ]);
});

Deno.test("grown machines halt on their sample, most change it, and many go round a loop", async () => {
  const registry = await createRegistry();
  for (const [name, options] of [["rtm", {}], ["rtm", { tapes: 3 }], ["counter", {}]]) {
    const L = await registry.create("language", name, options), below = seeded(1);
    let changing = 0, looping = 0;
    for (let i = 0; i < 400; i++) {
      const states = i < 100 ? 2 + i % 5 : 40,
        machine = L.generator.halting(states, 1 + (i < 100 ? i % 3 : 2), below);
      const [input] = L.samples(machine),
        { outcome, output, steps } = L.run(machine, input, defaultLimits);
      assert.deepEqual([L.check(machine), outcome, machine.final <= states], [[], "halted", true]);
      if (i < 100) continue;
      if (printStore(output) !== printStore(input)) changing++;
      if (steps > machine.rules.length) looping++;
    }
    assert(
      changing > 240 && looping > (name === "rtm" ? 200 : 75),
      `${name}: ${changing} change, ${looping} loop`,
    );
  }
});

Deno.test("a seed gives the machines that it gave in the first release", async () => {
  const random = { count: 1000, seed: 3 }, config = { "L-inv": { order: "keep" } };
  const different = async (symbols, L) =>
    (await sweep({ states: 12, symbols, random }, { L, ...config }, { check: 0 })).different;
  assert.deepEqual([await different(3, "rtm"), await different(2, "counter")], [728, 256]);
});

Deno.test("counterexamples halt, name their configuration, and are as many as asked for", async () => {
  const here = folder();
  for (const count of [0, 2, 12]) {
    const { code, counterexamples } = await json(
      here,
      ...SMALL,
      ...KEEP,
      "--counterexamples",
      `${count}`,
    );
    assert.deepEqual([code, counterexamples.length], [1, count]);
    for (const text of counterexamples.slice(0, 2)) {
      assert.match(text, /^\/\/ Configuration: .*L-inv\.order=keep/m);
      here.write("c.rtm", text);
      assert.equal((await json(here, "experiment", "c.rtm")).results[0].behaviour.status, "agrees");
    }
  }
});

Deno.test("a folder is refused once a file that a plugin reads has changed", async () => {
  const here = folder({
    "order.txt": "reverse",
    "plugin.ts": `export default {
      kind: "inverter", name: "reading", summary: "", language: "rtm",
      create: (_, registry) =>
        registry.create("inverter", "rtm-inverter", { order: Deno.readTextFileSync("order.txt") }),
    };`,
  });
  const args = [...SMALL, "--set", "plugins=plugin.ts", "--set", "L-inv=reading", "--out", "r"];
  assert.deepEqual([(await here.volte(...args)).code, (await here.volte(...args)).code], [0, 0]);
  here.write("order.txt", "keep");
  const { code, err } = await here.volte(...args);
  assert.deepEqual([code, /plugins that gave other results/.test(err)], [2, true]);
});

Deno.test("a folder takes one sweep at a time, and is free again once that is killed", async () => {
  const here = folder(),
    args = ["sweep", "--states", "6", "--symbols", "2", "--workers", "1", "--out", "r"];
  const child = new Deno.Command(Deno.execPath(), { args: [...VOLTE, ...args], cwd: here.path })
    .spawn();
  try {
    while (!here.has("r/sweep.json")) await new Promise((resolve) => setTimeout(resolve, 10));
    const { code, err } = await here.volte(...args);
    assert.deepEqual([code, /another sweep is running in r/.test(err)], [2, true]);
  } finally {
    child.kill("SIGKILL");
    await child.status;
  }
  assert.match((await here.volte(...SMALL, "--out", "r")).err, /holds a sweep with another space/);
});

Deno.test("records of the first release are read, resumed and merged, as unchecked", async () => {
  const here = folder(), args = ["sweep", "--states", "4", "--symbols", "2", ...KEEP, ...ALONE];
  cpSync(join(ROOT, "tests/released/sweeps"), here.path, { recursive: true });
  const stored = JSON.parse(here.read("finished/sweep.json")).tally;
  const done = JSON.parse(here.read("unfinished/sweep.json")).tally.machines;
  const read = await json(here, ...args, "--shard", "2/2", "--out", "finished");
  assert.deepEqual([read.machines, read.different, read.checked], [8820, stored.different, 0]);
  assert(read.counterexamples.includes(here.read("finished/counterexample-1.rtm")));
  const resumed = await json(here, ...args, "--shard", "1/2", "--out", "unfinished");
  const due = Array.from({ length: 1000 }, (_, i) => Math.floor(i * 17.64))
    .filter((number) => number % 2 === 0 && number >= 2 * done).length;
  assert.deepEqual([resumed.machines, resumed.checked], [8820, due]);
  const { machines, different, trivial, checked } = await json(
    here,
    "sweep",
    "--merge",
    "finished",
    "unfinished",
  );
  assert.deepEqual([machines, different, trivial, checked], [17_640, 12_010, 2912, due]);
});

Deno.test("a matrix of sweeps has a row for each combination and size, also in shards", async () => {
  const here = folder();
  const args = [
    "sweep",
    "--states",
    "2,3",
    "--symbols",
    "2",
    "--set",
    "L-inv.order=reverse,keep",
    ...ALONE,
  ];
  const whole = await json(here, ...args);
  assert.deepEqual(
    whole.results.map((
      { config, states, machines, different },
    ) => [config["L-inv"].order, states, machines, different]),
    [["reverse", 2, 8, 0], ["reverse", 3, 272, 0], ["keep", 2, 8, 2], ["keep", 3, 272, 142]],
  );
  for (const i of [1, 2]) await here.volte(...args, "--shard", `${i}/2`, "--out", `s${i}`);
  assert.deepEqual(await json(here, "sweep", "--merge", "s1", "s2"), whole);
  assert.match(
    (await here.volte("sweep", "--states", "2,500", "--symbols", "2")).err,
    /2500 for one size/,
  );
});

Deno.test("only a language that has a second measure needs --symbols", async () => {
  const here = folder(), lace = join(ROOT, "examples/lace/volte.json");
  assert.equal(
    (await json(here, "sweep", "--config", lace, "--states", "5", "--random", "9")).machines,
    9,
  );
  assert.match((await here.volte("sweep", "--states", "5")).err, /--symbols for its symbols/);
});

Deno.test("an interpreter that runs on where the machine halts is wrong", async () => {
  // On any tape but the blank one it counts for ever, and so does its inverse.
  const text = Deno.readTextFileSync(join(ROOT, "plugins/machines/rtm/interpreter.rl"))
    .replace("with (Q", "with (N Q").replace("from start else", "from spun else")
    .replace("goto stop else", "goto unspun else").replace(
      "stop: from passed",
      "stop: from unspin N ^= '0",
    )
    .replace(
      "  goto pass\n",
      `  N ^= '0 goto spin
      spin: fi N = '0 from start else up  if S_right goto up else spun
      up: from spin  N += S && '1  goto spin
      spun: from spin  goto pass
      unspun: from passed  goto unspin
      unspin: fi S_right from down else unspun  if N = '0 goto stop else down
      down: from unspin  N -= S && '1  goto unspin\n`,
    );
  const here = folder({ "spinning.rl": text }), set = ["--set", "L-int=spinning.rl"];
  assert((await json(here, "sweep", "--states", "2", "--symbols", "2", ...set)).wrong > 0);
  const status = async (...flags) =>
    (await json(here, "experiment", "inc", ...set, ...flags)).results[0].alternative.behaviour
      .status;
  assert.equal(await status("--max-steps", "1e7"), "wrong");
  // Under so low a limit, nothing shows that it would not halt, or that it would.
  assert.equal(await status("--max-steps", "1e4"), "unchecked");
});

Deno.test("no other output may replace what a sweep keeps in its folder", async () => {
  const { path, volte } = folder(), size = ["sweep", "--states", "2", "--symbols", "2"];
  await volte(...size, "--out", "s");
  for (
    const args of [
      [...size, "--out", "s", "--each", join(path, "s/sweep.json")],
      [...size, "--out", "s", "-o", "s/.volte"],
      [...size, "--each", "-"],
      [...size, "--each", "rows.json"],
      ["sweep", "--merge", "s", "-o", "s/config.json"],
    ]
  ) assert.equal((await volte(...args)).code, 2, args.join(" "));
  assert.equal((await volte("sweep", "--merge", "s")).code, 0);
});
