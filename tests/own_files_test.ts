/** Interpreters and whole languages that users bring as ARL files. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { experiment } from "../mod.ts";
import { file, fixture, folder, json, ROOT, SHARED, sharedTest } from "./support.ts";

const OURS = file(join(ROOT, "plugins/machines/rtm/interpreter.rl")).text;
const figure = (name) => join(SHARED, "paper", name);

sharedTest(
  "Figure 5 gives Figure 7, holds in a sweep, and is caught once it is changed",
  async () => {
    const { text } = file(figure("fig5.rl"));
    const here = folder({
      "commuted.rl": text.replace(
        "if S_right = ’nil && S = ’BLANK",
        "if S = ’BLANK && S_right = ’nil",
      ),
      "swapped.rl": text.replace(/’(LEFT|RIGHT)/g, (word) => word === "’LEFT" ? "’RIGHT" : "’LEFT"),
    });
    assert.equal(
      (await here.volte("experiment", "--set", `L-int=${figure("fig5.rl")}`, "--out", "r")).code,
      0,
    );
    for (const name of ["r/futamura.rl", "r/inversion.rl"]) {
      assert.equal((await here.volte("compare", name, figure("fig7.rl"))).code, 0);
    }
    const list = `L-int=${figure("fig5.rl")},commuted.rl,swapped.rl`;
    const { results } = await json(here, "sweep", "--states", "3", "--symbols", "2", "--set", list);
    assert.deepEqual(results.map(({ different, wrong }) => [different > 0, wrong > 0]), [
      [false, false],
      [true, false],
      [false, true],
    ]);
  },
);

Deno.test("a copy of each built-in interpreter works from a file, in a configuration and on workers", async () => {
  const here = folder({ "one.rcm": "start: a\nfinal: b\ncounters: x\na x+ b\n" });
  Deno.mkdirSync(join(here.path, "in"));
  await here.volte("plugins", "--source", "rtm-interpreter", "-o", "in/mine.rl");
  await here.volte("plugins", "--source", "counter-interpreter", "-o", "counting.rl");
  here.write("in/c.json", '{ "L-int": ["mine.rl", "rtm-interpreter"] }');
  const { results: [mine, builtIn] } = await json(here, "experiment", "--config", "in/c.json");
  assert.deepEqual([mine.config["L-int"].use, mine.futamura], ["in/mine.rl", builtIn.futamura]);
  assert.equal((await here.volte("experiment", "one.rcm", "--set", "L-int=counting.rl")).code, 0);
  const set = ["--set", "L-int=in/mine.rl"];
  const sweep = [
    "sweep",
    "--states",
    "3",
    "--symbols",
    "2",
    "--workers",
    "2",
    ...set,
    "--out",
    "s",
  ];
  assert.equal((await json(here, ...sweep)).equivalent, 272);
  assert.match((await here.volte("report", ...set)).out, /Both ways give the same program/);
  await here.volte("experiment", ...set, "--out", "r");
  here.write("in/mine.rl", `${OURS}// changed`);
  assert.match((await here.volte(...sweep)).err, /other plugin code/);
  Deno.removeSync(join(here.path, "in"), { recursive: true });
  assert.equal((await here.volte("experiment", "--config", "r/config.json")).code, 0);
});

Deno.test("labels and differences name the state and rule, whatever the variables are called", async () => {
  const renamed = OURS.replace(
    /\b(Start|Final|Rules|S_right|Q|Seen|Rule|From|Action|To)\b/g,
    "my$1x",
  );
  const { path } = folder({ "renamed.rl": renamed }), use = join(path, "renamed.rl");
  const run = async (choice) =>
    (await experiment("gray", { "L-int": choice, "L-inv": { order: "keep" } }))[0];
  const mine = await run({ use, layout: "paper" }), builtIn = await run("rtm-interpreter");
  const labels = ({ inversion }) => inversion.text.match(/^\w+(?=:)/gm);
  assert.deepEqual([labels(mine), mine.behaviour.status], [labels(builtIn), "agrees"]);
  assert.deepEqual(mine.difference.map(({ serves, at }) => [serves, at.source.name]), [
    ["state end, rule end _/_ at0", use],
    ["state end, rule end _/_ at0, which undoes at0 _/_ end", use],
  ]);
});

Deno.test("an interpreter that does not fit is told what it would have to declare", async () => {
  const here = folder({ "ours.rl": OURS, "other.rl": "(p x) -> (p x) a: entry exit" });
  for (
    const [args, expected] of [
      [
        ["inc", "--set", "L-int=other.rl"],
        /other\.rl:1:1: .*fits no layout[^]*\(Start Final Rules S_right\) ->/,
      ],
      [
        ["copy", "--set", "L-int=ours.rl"],
        /for 1 tape, but the machine has 2[^]*\(Start End Rules S_right_t1 S_right_t2\)/,
      ],
      [["add", "--set", "L-int=ours.rl"], /\(Start Final Rules C1 C2 C3\)/],
      [["inc", "--set", "L-int=none.rl"], /--set:1:1: error: cannot read none\.rl/],
    ]
  ) {
    const { code, err } = await here.volte("experiment", ...args);
    assert.match(err, expected);
    assert.equal(code, 2);
  }
});

Deno.test("the language that `new` writes works, and a wrong inverter for it is found out", async () => {
  const here = folder(), config = ["--config", "demo/config.json"];
  assert.equal((await here.volte("new", "demo")).code, 0);
  assert.equal((await here.volte("new", "demo")).code, 2);
  assert.equal((await json(here, "experiment", ...config)).results[0].behaviour.status, "agrees");
  assert.equal((await here.volte("run", "demo/program.spec", ...config)).out, "x = '18\ny = '12\n");
  assert.match(
    (await here.volte("invert", "demo/program.spec", ...config)).out,
    /'\(\(add \. 2\) \(sub \. y\)/,
  );
  const texts = new Set();
  const all = await json(here, "sweep", ...config, "--length", "3", "--each", "each.csv");
  for (const [text] of here.read("each.csv").matchAll(/Program = .*/g)) texts.add(text);
  assert.deepEqual([all.code, all.machines, all.halting, texts.size], [0, 6 + 36 + 216, 258, 258]);

  here.write(
    "demo/inverter.rl",
    here.read("demo/inverter.rl").replace(
      /'(add|sub) \. What\) \. Inverse/g,
      "'add . What) . Inverse",
    ).replace("'sub from", "'x from"),
  );
  assert.match(
    (await here.volte("experiment", ...config)).err,
    /inverter\.rl:\d+:\d+: error: the inverter fails/,
  );
  here.write("demo/inverter.rl", "(Program) -> (Program) same: entry exit");
  const { code, wrong, counterexamples } = await json(
    here,
    "sweep",
    ...config,
    "--random",
    "20",
    "--length",
    "30",
  );
  assert.deepEqual([code, wrong > 0], [1, true]);
  assert.match(counterexamples[0], /behaviour is wrong[^]*^Program = '\(\(\w+ \. \w\)\)$/m);
});

Deno.test("an interpreter's outputs may have other names than its inputs", async () => {
  const here = folder({
    "int.rl": fixture("renaming-interpreter.rl"),
    "inv.rl": fixture("negating-inverter.rl"),
    "p.spec": "Steps = '(1 20) In = '300",
    "bare.spec": "Steps = '(1 20)",
    "wrong.spec": "Stepz = '(1)",
  });
  const set = ["--set", "L=store", "--set", "L-int=int.rl", "--set", "L-inv=inv.rl"];
  assert.equal((await here.volte("run", "p.spec", ...set)).out, "Out = '321\n");
  const { results } = await json(here, "experiment", "p.spec", "bare.spec", ...set);
  assert.deepEqual(results.map((r) => [r.behaviour.status, r.alternative.behaviour.status]), [
    ["agrees", "agrees"],
    ["unchecked", "unchecked"],
  ]);
  assert.match((await here.volte("experiment", "wrong.spec", ...set)).err, /lacks Steps/);
  assert.match((await here.volte("sweep", ...set)).err, /needs L\.instructions/);
});

Deno.test("a generating extension as a module gives what `specialize` gives, without Volte", async () => {
  const here = folder({
    "int.rl": OURS.replace(
      "  Q ^= Start",
      `$&\n  assert(!(S_right = '("</script>" 18446744073709551615)))`,
    ),
    "count.rl": fixture("boxed-counter.rl"),
  });
  await here.volte("convert", "gray", "-o", "gray.spec");
  const store = here.read("gray.spec").replace(/^S_right.*/m, "");
  here.write("gray.spec", store);
  for (
    const [i, flags] of [[], ["--bta", "pointwise", "--set", "R-spec.optimize=true"]].entries()
  ) {
    await here.volte(
      "compile",
      "int.rl",
      "--static",
      "Start,Final,Rules",
      ...flags,
      "-o",
      `${i}.mjs`,
    );
    assert.doesNotMatch(
      here.read(`${i}.mjs`),
      new RegExp(`\\bimport\\b|</script|Deno\\.|int\\.rl|mirror image|${RegExp.escape(ROOT)}`),
    );
    const { specialize, list } = await import(`file://${here.path}/${i}.mjs`);
    assert.equal(
      specialize(store),
      (await here.volte("specialize", "int.rl", "gray.spec", ...flags)).out,
    );
    assert.match(
      specialize({ Start: 1, Final: 2, Rules: list([list([1, "LEFT"], 2)]) }),
      /S_right <- \(S \. S_right\)/,
    );
    assert.throws(() => specialize({ Start: 1, Final: 2 }), /the input Rules has no value/);
  }
  await here.volte("compile", "count.rl", "--static", "", "-o", "count.mjs");
  const { specialize } = await import(`file://${here.path}/count.mjs`);
  assert.throws(() => specialize({}), /compile again with --dynamic box/);
});
