/** A language of one's own: its grammar, its reference, its compiler, its costs and its failures. */
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parseStore, sweep, unlist } from "../mod.ts";
import { folder, json, refusal, ROOT } from "./support.ts";

const TREES = {
  "int.sarl": `(Program x) -> (Program x)
    procedure main() call run(Program)
    procedure run(P)
      match P
      case ('up N) x += N
      case ('down N) x -= N
      case ('both A B) call run(A) call run(B)
      end`,
  "inv.sarl": `(Program) -> (Program)
    procedure main() call turn(Program)
    procedure turn(P)
      match P
      case ('up N) yield ('down N)
      case ('down N) yield ('up N)
      case ('both A B) call turn(A) call turn(B) yield ('both B A)
      end`,
  "g.spec": "Program = '((up NUMBER) (down NUMBER) (both Program Program))",
  "p.spec": "Program = '(both (up 1) (both (down 2) (up 3))) x = '7",
  "c.json": JSON.stringify({
    "L": { use: "store", grammar: "g.spec", sample: ["x = '3", "x = '0"], length: 5 },
    "L-int": "int.sarl",
    "L-inv": "inv.sarl",
  }),
};
const CONFIG = ["--config", "c.json"];

function starter() {
  const here = folder();
  cpSync(join(ROOT, "examples/starter"), here.path, { recursive: true });
  return here;
}

/** The programs that a sweep takes from a grammar, under an interpreter that does nothing. */
async function programsOf(grammar, size, variables = "Program") {
  const idle = (more) => `(${variables} ${more}) -> (${variables} ${more}) e: entry exit`;
  const { path } = folder({ "g.spec": grammar, "int.rl": idle("x"), "inv.rl": idle("") }),
    texts = [];
  await sweep(size, {
    "L": { use: "store", grammar: join(path, "g.spec"), sample: "x = '0" },
    "L-int": join(path, "int.rl"),
    "L-inv": join(path, "inv.rl"),
  }, { check: 0, workers: 1, each: (rows) => texts.push(...rows.map(({ text }) => text)) });
  return texts.map((text) => text.replace("\nx = '0\n", ""));
}

Deno.test("a grammar's programs are listed once each, smallest first", async () => {
  const trees = await programsOf(TREES["g.spec"], { states: 5 });
  // There are 4 leaves, and 1, 1 and 2 shapes of tree with 1, 2 and 3 of them.
  assert.deepEqual([trees.length, new Set(trees).size], Array(2).fill(4 + 4 ** 2 + 2 * 4 ** 3));
  const nodes = trees.map((text) => text.split("both").length);
  assert.deepEqual(nodes, nodes.toSorted());
  assert.deepEqual(await programsOf("Program = '(nil (NAME . Program))", { states: 2 }), [
    "Program = 'nil",
    "Program = '(a)",
    "Program = '(b)",
  ]);
  assert.deepEqual(
    await programsOf("A = '(p (q A)) B = '(A)", { states: 4 }, "A B"),
    ["A = 'p\nB = 'p", "A = 'p\nB = '(q p)", "A = '(q p)\nB = 'p"],
  );
});

Deno.test("drawn programs keep to the grammar and the length, and most are not tiny", async () => {
  const texts = await programsOf(TREES["g.spec"], { states: 60, random: { count: 200, seed: 1 } });
  const forms = (value) => {
    const { items: [kind, ...parts], tail } = unlist(value);
    assert.equal(tail, null);
    if (kind === "both") {
      return assert.equal(parts.length, 2) ?? 1 + forms(parts[0]) + forms(parts[1]);
    }
    assert(["up", "down"].includes(kind) && /^\d+$/.test(parts.join()));
    return 1;
  };
  const sizes = texts.map((text) => forms(parseStore({ name: "p", text }).get("Program")));
  assert(Math.max(...sizes) <= 60 && sizes.filter((size) => size >= 10).length > 80, `${sizes}`);
});

Deno.test("a mistake in a grammar is shown at its line", async () => {
  for (
    const [grammar, message] of [
      ["Prog = '(a)", /g\.spec:1:1: error: the grammar has no nonterminal Program/],
      [
        "Program = '((do Trem))\nTerm = '(a)",
        /g\.spec:2:1: error: no program uses the nonterminal Term/,
      ],
      ["Program = '(a Loop)\nLoop = '((again Loop))", /g\.spec:2:1: error: Loop never ends/],
      ["Program = 'a", /Program is no list of forms/],
      ["Program = '(NAME) NAME = '(a)", /g\.spec:1:19: error: NAME stands for any atom/],
      ["Program = '((A A A)) A = '(a)", /smallest program has 4 forms, which is more than 3/],
    ]
  ) assert.match(await refusal(() => programsOf(grammar, { states: 3 })), message);
});

Deno.test("a counterexample shrinks within the grammar, and its folder shows it again", async () => {
  const here = folder({
    ...TREES,
    "lazy.sarl": TREES["inv.sarl"].replace("'both B A", "'both A B"),
  });
  const flags = ["--length", "40", "--random", "20", "--workers", "2", "--set", "L-inv=lazy.sarl"];
  const { code, counterexamples } = await json(here, "sweep", ...CONFIG, ...flags, "--out", "s");
  assert.equal(code, 1);
  assert.match(counterexamples[0], /^Program = '\(both \(\w+ \d+\) \(\w+ \d+\)\)$/m);
  Deno.removeSync(join(here.path, "g.spec"));
  const again = await here.volte(
    "experiment",
    "--config",
    "s/config.json",
    "s/counterexample-1.spec",
  );
  assert.deepEqual([again.code, /different/.test(again.out)], [1, true]);
});

Deno.test("a reference finds an interpreter wrong that agrees with itself, on any of the samples", async () => {
  const here = folder({
    ...TREES,
    "idle.sarl": TREES["int.sarl"].replace(
      "call run(Program)",
      "if x = '0 else call run(Program) fi x = '0",
    ),
    "twice.sarl": TREES["int.sarl"].replace("call run(Program)", "$& $&"),
  });
  const run = (int, ...more) =>
    json(here, "experiment", "p.spec", ...CONFIG, "--set", `L-int=${int}`, ...more);
  const alone = await run("twice.sarl"), reference = ["--set", "L.reference=int.sarl"];
  assert.deepEqual([alone.code, alone.results[0].behaviour.samples], [0, 3]);
  const { code, results: [{ finding, alternative }] } = await run("idle.sarl", ...reference);
  assert.deepEqual([code, finding], [1, "wrong"]);
  assert.match(alternative.behaviour.mismatch, /^on x = '0, L-int idle\.sarl should give x = '2/);
  const swept = await json(
    here,
    "sweep",
    ...CONFIG,
    "--set",
    "L-int=twice.sarl",
    ...reference,
    "--length",
    "1",
  );
  assert.deepEqual([swept.machines, swept.wrong], [4, 2]);
  const right = await here.volte("experiment", "p.spec", ...CONFIG, ...reference);
  assert.match(right.out, /residuals, interpreter and reference undo p on 3 samples/);
});

Deno.test("a program is compiled to ARL and to a module, and run on an inline input", async () => {
  const here = starter(), program = ["program.spec", "--config", "config.json"];
  await here.volte("specialize", ...program, "-o", "p.rl");
  assert.match(here.read("p.rl"), /^\(x y\) -> \(x y\)\n\nadd_5: entry\n {2}x \+= '5/);
  for (const args of [["p.rl", "x = '1 y = '2"], [...program, "--input", "x='1 y='2"]]) {
    assert.equal((await here.volte("run", ...args)).out, "x = '12\ny = '8\n");
  }
  await here.volte("compile", ...program, "-o", "p.mjs");
  const { forward, backward } = await import(pathToFileURL(join(here.path, "p.mjs")));
  assert.deepEqual([forward({ x: 1, y: 2 }), backward({ x: 12, y: 8 })], [{ x: 12, y: 8 }, {
    x: 1,
    y: 2,
  }]);
  assert.match(
    (await here.volte("run", ...program, "x = 1")).err,
    /^the input:1:5: error: expected a constant/,
  );
  assert.match((await here.volte("specialize", "p.rl")).err, /specialize lacks its STORE/);
  await here.volte("specialize", "inc", "-o", "inc.rl");
  assert.equal((await here.volte("run", "inc.rl", "S_right = '(1 0)")).out, "S_right = '(0 1)\n");
});

Deno.test("costs are shown interpreted, compiled and optimized, and for each swept program", async () => {
  const here = folder(TREES),
    { results: [{ behaviour: { cost } }] } = await json(here, "experiment", "p.spec", ...CONFIG);
  assert(cost.interpreter > cost.futamura && cost.futamura >= cost.optimized && cost.optimized > 0);
  const { out } = await here.volte("experiment", "p.spec", ...CONFIG);
  assert.match(
    out,
    new RegExp(
      `${cost.interpreter} interpreted, ${cost.futamura} compiled .*, ${cost.optimized} optimized`,
    ),
  );
  const rows = [], each = (some) => rows.push(...some);
  await sweep({ states: 3, symbols: 2, halting: true }, { "L-inv": { order: "keep" } }, { each });
  assert(rows.every(({ costs: [interpreter, futamura] }) => interpreter > futamura));
  assert(rows.some(({ costs: [, futamura, inversion] }) => futamura !== inversion));
});

Deno.test("a failure names the part of the program, and the last steps can be shown", async () => {
  const here = folder({
    ...TREES,
    "p.spec": "Program = '(both (up 1) (both (up 1) (both (down oops) (up 1))))",
  });
  const { code, err } = await here.volte("run", "p.spec", "x = '1", ...CONFIG, "--trace-last", "2");
  assert.equal(code, 1);
  assert.match(
    err,
    /int\.sarl:6:\d+: error: .*while interpreting \(down oops\) in \(both \(down oops\) \(up 1\)\)/,
  );
  assert.match(err, /x -= \w+ +fails/);
  assert.doesNotMatch(err, /x \+= /);
  const flat = starter();
  flat.write("bad.spec", "Program = '((add . 1) (add . 1) (sub . z) (add . 1)) x = '1 y = '1");
  assert.match(
    (await flat.volte("run", "bad.spec", "--config", "config.json")).err,
    /while interpreting \(sub \. z\)$/m,
  );
});

Deno.test("a block of an inversion residual is named after what it does", async () => {
  for (
    const [here, program, config] of [[starter(), "'((sub . 2))", "config.json"], [
      folder(TREES),
      "'(down 2)",
      "c.json",
    ]]
  ) {
    here.write("q.spec", `Program = ${program}`);
    const { results: [{ futamura, inversion }] } = await json(
      here,
      "experiment",
      "q.spec",
      "--config",
      config,
    );
    assert.match(inversion.text, /^(add|up)_2: entry\n {2}x \+= '2/m);
    assert.equal(inversion.text, futamura.text);
  }
});

Deno.test("without a length, a sweep goes on until each form is in some program", async () => {
  const deep = "Program = '(nil (I . Program)) I = '(up (add . T)) T = '(x (pair T T))";
  const programs = await programsOf(deep, {});
  assert.equal(programs.filter((text) => text.includes("pair")).length, 1);
});

Deno.test("a sample or a reference that does not fit is named", async () => {
  const here = folder(TREES);
  for (
    const [setting, message] of [
      ["L.sample=y = '1", /--set:1:1: error: L\.sample does not fit int\.sarl: y is not an input/],
      ["L.reference=inv.sarl", /c\.json:1:\d+: error: L\.sample does not fit inv\.sarl/],
      ["L.reference=rtm-interpreter", /rtm-interpreter does not fit L store/],
    ]
  ) {
    const { code, err } = await here.volte("sweep", ...CONFIG, "--set", setting);
    assert.equal(code, 2);
    assert.match(err, message);
  }
});

Deno.test("a sweep shows the program on which the inverter fails", async () => {
  const here = folder({ ...TREES, "g.spec": "Program = '((up NUMBER) (both Program (side 1)))" });
  const { err } = await here.volte("sweep", ...CONFIG);
  assert.match(err, /come to this program:\n +Program = '\(both \(up 1\) \(side 1\)\)/);
});
