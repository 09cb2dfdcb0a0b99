import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { experiment, load, sweep } from "../mod.ts";
import { execute, folder, onPath, ROOT, testIf, VOLTE, withVolteOnPath } from "./support.ts";

const KEEP = { "L-inv": { order: "keep" } };
const { language } = await load("inc");
const size = (
  states,
  symbols,
) => ["--states", `${states}`, "--symbols", `${symbols}`, "--set", "L-inv.order=keep", "--json"];

Deno.test("the formula gives the independently calculated counts", () => {
  const counts = [[3, 2], [4, 2], [5, 2], [4, 3], [6, 2]].map(([states, symbols]) =>
    language.generator.space(states, symbols).count
  );
  assert.deepEqual(counts, [272, 17_640, 1_934_144, 17_814_495, 318_484_520]);
});

Deno.test("enumeration gives that many distinct, well-formed machines, all with equivalent residuals", async () => {
  for (const [states, machines, trivial] of [[3, 272, 40], [4, 17_640, 2912]]) {
    const { count, at } = language.generator.space(states, 2), texts = new Set();
    for (let i = 0; i < count; i++) {
      assert.deepEqual(language.check(at(i)), []);
      texts.add(language.print(at(i)).split("\n").sort().join("\n"));
    }
    assert.equal(texts.size, machines);
    assert.deepEqual(await sweep({ states, symbols: 2 }, {}, { check: 0, workers: 1 }), {
      machines,
      equivalent: machines,
      different: 0,
      trivial,
      checked: 0,
      wrong: 0,
      halting: 0,
      failed: 0,
      unfinished: 0,
      finding: "equivalent",
      counterexamples: [],
    });
  }
});

Deno.test("counterexamples are small files on which the experiment fails too", async () => {
  for (
    const space of [{ states: 3, symbols: 2 }, {
      states: 20,
      symbols: 3,
      random: { count: 3, seed: 5 },
    }]
  ) {
    const { machines, equivalent, different, counterexamples } = await sweep(space, KEEP);
    assert(different > 0 && equivalent + different === machines);
    assert((await load({ name: "c.rtm", text: counterexamples[0] })).program.rules.length <= 2);
    for (const text of counterexamples) {
      assert.equal((await experiment({ name: "c.rtm", text }, KEEP))[0].equivalent, false);
    }
  }
});

Deno.test("a random sweep depends on its seed alone, for each kind of machine", async () => {
  for (const L of ["rtm", { use: "rtm", tapes: 2 }, "counter"]) {
    const draw = (seed, workers) =>
      sweep({ states: 12, symbols: 2, random: { count: 1000, seed } }, { L, ...KEEP }, {
        workers,
        check: 20,
      });
    const first = await draw(1, 1);
    assert.deepEqual(first, await draw(1, 2));
    assert.notDeepEqual(first, await draw(2, 1));
  }
});

Deno.test("shards add up to the whole, and missing, repeated or foreign ones are refused", async () => {
  const here = folder();
  for (const i of [1, 2, 3]) {
    await here.volte("sweep", ...size(3, 2), "--shard", `${i}/3`, "--out", `s${i}`);
  }
  await here.volte("sweep", ...size(3, 1), "--shard", "3/3", "--out", "space");
  await here.volte(
    "sweep",
    ...size(3, 2),
    "--shard",
    "3/3",
    "--set",
    "R-spec=trivial",
    "--out",
    "config",
  );
  assert.deepEqual(
    await here.volte("sweep", "--merge", "s3", "s1", "s2", "--json"),
    await here.volte("sweep", ...size(3, 2)),
  );
  here.write("sweep.json", '{"version": 1}');
  for (
    const [args, expected] of [
      [["--merge", "s1", "s3"], /missing: 2/],
      [["--merge", "s1", "s2", "s2", "s3"], /2\/3 is repeated/],
      [["--merge", "s1", "s2", "space"], /another space/],
      [["--merge", "s1", "s2", "config"], /another configuration/],
      [["--merge", "."], /not the record of a sweep/],
      [[...size(3, 2), "--out", "s1"], /another number of shards/],
      [[...size(3, 2), "--shard", "0/3"], /I from 1/],
    ]
  ) {
    const { code, err } = await here.volte("sweep", ...args);
    assert.match(err, expected);
    assert.equal(code, 2);
  }
});

Deno.test("a shard of a vast space is reached at once", async () => {
  const { machines, equivalent } = await sweep({ states: 8, symbols: 2 }, {}, {
    shard: { index: 1e12, count: 1e12 },
  });
  assert.deepEqual(
    [machines, equivalent],
    Array(2).fill(Math.floor(language.generator.space(8, 2).count / 1e12)),
  );
  assert(machines > 1);
});

Deno.test("a sweep that is killed midway goes on to the tally of an unbroken one", async () => {
  const here = folder(),
    args = ["sweep", ...size(4, 2), "--shard", "2/2"],
    alone = ["--workers", "1"];
  const child = new Deno.Command(Deno.execPath(), {
    args: [...VOLTE, ...args, "--out", "r"],
    cwd: here.path,
    stdout: "null",
  }).spawn();
  const record = () => here.has("r/sweep.json") ? JSON.parse(here.read("r/sweep.json")) : undefined;
  while (!record()) await delay(10);
  // Held for the time between two records, it writes one with little work done.
  child.kill("SIGSTOP");
  await delay(500);
  child.kill("SIGCONT");
  while (!record().tally.machines) await delay(10);
  child.kill("SIGKILL");
  await child.status;
  assert(record().tally.machines < record().total);
  assert.match((await here.volte("sweep", "--merge", "r")).err, /not finished/);
  const resumed = await here.volte(...args, "--out", "r", ...alone);
  assert.match(resumed.err, /going on after/);
  assert.equal(resumed.out, (await here.volte(...args, ...alone)).out);
});

testIf(
  onPath("parallel"),
  "no GNU parallel",
  "the recipe for GNU parallel gives the tally of one sweep",
  async () => {
    const here = folder();
    const { code, out } = await execute("sh", [
      join(ROOT, "examples/sweeps/parallel.sh"),
      "my shards",
      "3",
      ...size(3, 2),
    ], { cwd: here.path, env: withVolteOnPath() });
    assert.deepEqual([code, out], [1, (await here.volte("sweep", ...size(3, 2).slice(0, -1))).out]);
  },
);

Deno.test("a malformed inverse is reported as that, however rare, and not as a counterexample", async () => {
  const here = folder({
    "plugin.ts":
      `export default { kind: "inverter", name: "rare", summary: "", language: "rtm", async create(_, registry) {
      const inner = await registry.create("inverter", "rtm-inverter");
      let calls = 0;
      return { invert: (m) => ({ ...inner.invert(m), ...m.rules.length === 6 && calls++ > 40 && { rules: [...m.rules, ...m.rules] } }) };
    } };`,
  });
  const { code, err } = await here.volte(
    "sweep",
    "--states",
    "4",
    "--symbols",
    "2",
    "--set",
    "plugins=plugin.ts",
    "--set",
    "L-inv=rare",
  );
  assert.match(err, /L-inv rare returned a malformed program/);
  assert.equal(code, 2);
});

Deno.test("a folder holds its counterexamples, and is refused once a file that a plugin imports has changed", async () => {
  const here = folder({
    "plugin.ts": 'export { default } from "./inner.ts";',
    "inner.ts": "export default [];",
  });
  const args = ["sweep", ...size(3, 2), "--set", "plugins=plugin.ts", "--out", "r"];
  const { counterexamples } = JSON.parse((await here.volte(...args)).out);
  assert.equal(here.read("r/counterexample-1.rtm"), counterexamples[0]);
  assert.match(
    (await here.volte(...args)).err,
    /272 machines of 272, which the folder records as done/,
  );
  here.write("inner.ts", "export default [ ];");
  assert.match((await here.volte(...args)).err, /holds a sweep with other plugin code/);
});
