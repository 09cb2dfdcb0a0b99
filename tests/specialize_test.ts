import assert from "node:assert/strict";
import {
  createRegistry,
  defaultLimits,
  experiment,
  generatingExtension,
  load,
  printStore,
} from "../mod.ts";
import { arl, example, fixture, folder, outputOf, print, store, volte } from "./support.ts";

async function residualOf(text, fixed, choice) {
  const subject = await arl(text),
    residual = (await generatingExtension(subject, [...store(fixed).keys()], choice))(store(fixed));
  return { ...residual, subject: { ...subject, program: residual.program } };
}

Deno.test("an if with one arm left becomes an assertion, and of two empty arms the false one stays", async () => {
  assert.match(
    print(
      (await residualOf(fixture("failing-arm.rl"), "s = 'nil")).subject,
    ),
    /entry\n {2}assert\(!d\)\n {2}assert\(!d\)\n {2}exit/,
  );
  assert.match(
    print((await residualOf(fixture("empty-arms.rl"), "s = 'a")).subject),
    /if d goto join else no\n[^]*\nno: from top\n {2}goto join\n$/,
  );
});

Deno.test("static outputs that differ between exits become outputs, and the others are reported", async () => {
  const { subject, staticOutput } = await residualOf(
    fixture("two-exits.rl"),
    "",
  );
  assert.deepEqual([subject.program.outputs, printStore(staticOutput)], [
    ["d", "tag"],
    "same = '1\n",
  ]);
  assert.deepEqual([outputOf(subject, "d = '1"), outputOf(subject, "d = 'nil")], [
    "d = '1\ntag = 'a\n",
    "d = 'nil\ntag = 'nil\n",
  ]);
});

Deno.test("the command tells why no exit is reached, and comments on changed static outputs", async () => {
  const here = folder({
    "p.rl": "(s k d) -> (s k d)\nm: entry\n  assert(s > '0)\n  s += k\n  exit",
    "bad.spec": "s = '0 k = '1",
    "good.spec": "s = '1 k = '1",
  });
  const bad = await here.volte("specialize", "p.rl", "bad.spec");
  assert.deepEqual([bad.code, bad.out], [0, "(d) -> (d)\n\nfail: entry\n  assert('nil)\n  exit\n"]);
  assert.match(bad.err, /p\.rl:3:3: note: no run reaches the exit.*assertion is false/);
  assert.match(
    (await here.volte("specialize", "p.rl", "good.spec")).out,
    /^\/\/ Static output:\n\/\/ {3}s = '2\n\n\(d\)/,
  );
  assert.match(
    (await here.volte("specialize", "p.rl", "good.spec", "--dynamic", "k")).out,
    /^\(k d\) -> \(s k d\)\n\nm: entry\n {2}s <- '1\n/,
  );
  assert.equal((await here.volte("specialize", "p.rl", "good.spec", "--dynamic", "typo")).code, 2);
});

Deno.test("a variable that grows under dynamic control is made dynamic, also inside a pair", async () => {
  const { subject, notes } = await residualOf(fixture("boxed-counter.rl"), "", { growth: 20 });
  assert.match(notes[0].message, /^box took over 20 new values/);
  assert.equal(outputOf(subject, "l = '(a b c)"), "box = '(3)\nk = '(c b a)\n");
});

Deno.test("a machine with more states than the growth bound stays static", async () => {
  const rules = Array.from({ length: 300 }, (_, i) => `${i} _/_ ${i + 1}`).join("\n");
  const [{ futamura }] = await experiment({
    name: "line.rtm",
    text: `start: 0\nfinal: 300\n${rules}`,
  }, { "R-spec": { growth: 10 } });
  assert.deepEqual([futamura.notes, futamura.program.temporaries], [[], ["S"]]);
});

Deno.test("the pointwise analysis follows halves, and declares a variable that one step lifts and clears", async () => {
  const swap = await residualOf(
    "(s d) -> (s d) m: entry (s . d) <- (d . s) d += '1 exit",
    "s = '1",
    { bta: "pointwise" },
  );
  assert.deepEqual([print(swap.subject), printStore(swap.staticOutput)], [
    "(d) -> (s)\n\nm: entry\n  s <- d\n  exit\n",
    "d = '2\n",
  ]);
  const push = await residualOf("(s d) -> (d) m: entry d <- (s . d) exit", "s = 'a", {
    bta: "pointwise",
  });
  assert.equal(outputOf(await arl(print(push.subject)), "d = 'nil"), "d = '(a)\n");
});

Deno.test("one generating extension serves many static inputs, its own constants among them", async () => {
  const subject = await load(example("polynomial.rl")),
    compiler = await generatingExtension(subject, ["coefficients"]);
  const at10 = (residual) => outputOf({ ...subject, program: residual.program }, "x = '10 y = '0");
  const first = compiler(store("coefficients = '(2 0 5 1)"));
  assert.deepEqual(
    [first, compiler(store("coefficients = '(7 7)")), compiler(first.staticOutput)].map(at10),
    [2051, 77, 2051].map((y) => `x = '10\ny = '${y}\n`),
  );
});

Deno.test("annotate marks the static parts and the lifts, and --why gives the chain of causes", async () => {
  const here = folder({
    "p.rl": "(s d) -> (s d a b)\nm: entry\n  a ^= s\n  a += d * (s + '1)\n  b <- a\n  exit",
    "s.spec": "s = '1",
  });
  const annotate = async (...flags) =>
    (await here.volte("annotate", "p.rl", "s.spec", ...flags)).out;
  assert.match(await annotate(), / {2}a \^= \[s\]\n {2}a \+= d \* \[\(s \+ '1\)\]\n/);
  assert.match(await annotate("--bta", "pointwise"), / {2}\[a \^= s\]\n {2}\/\/ lift a\n/);
  assert.match(
    await annotate("--why", "b"),
    /d is an input that was not given[^]*p\.rl:4:3: 2: d makes a dynamic[^]*p\.rl:5:3: 3: a makes b dynamic/,
  );
  assert.equal(await annotate("--why", "s"), "s is static everywhere.\n");
});

Deno.test("--measure compares the source with each analysis, with and without the optimizer", async () => {
  const { code, out } = await volte([
    "specialize",
    "examples/cipher.rl",
    "examples/cipher-key.spec",
    "--measure",
    "examples/cipher-text.spec",
    "--json",
  ]);
  const { measurements } = JSON.parse(out);
  assert.deepEqual([code, measurements.map(({ name }) => name)], [0, [
    "source",
    "uniform",
    "uniform, optimized",
    "pointwise",
    "pointwise, optimized",
  ]]);
  assert.deepEqual(
    measurements.slice(0, 2).map(({ blocks, steps, jumps, cost }) => [blocks, steps, jumps, cost]),
    [[6, 32, 19, 70], [1, 16, 0, 16]],
  );
});

Deno.test("a block that is never reached does not disturb the pointwise analysis", async () => {
  const here = folder({
    "p.rl": fixture("never-reached.rl"),
    "s.spec": "x = '1",
    "typo.spec": "z = '1",
  });
  for (const command of ["specialize", "annotate"]) {
    assert.equal(
      (await here.volte(command, "p.rl", "s.spec", "--bta", "pointwise", "--dynamic", "y")).code,
      0,
    );
  }
  assert.match(
    (await here.volte("specialize", "p.rl", "typo.spec")).err,
    /typo\.spec:1:1: error: z is not an input/,
  );
  assert.equal((await here.volte("specialize", "p.rl", "typo.spec", "--dynamic", "z")).code, 2);
});

Deno.test("paths are merged by as few values as tell them apart, and by no list where a number will do", async () => {
  const { subject } = await residualOf(
    fixture("list-or-number.rl"),
    "",
  );
  assert.match(print(subject), /: fi n = '1 from/);
});

const line = (states, tape = "") =>
  `start: 0\nfinal: ${states}\ntape: ${tape}\n` +
  Array.from({ length: states }, (_, i) => `${i} ${i % 2 ? "left" : "right"} ${i + 1}\n`).join("");

Deno.test("a sample that the interpreter has no time for still checks the residuals", async () => {
  const idle = Array.from({ length: 2000 }, (_, i) => `u${i} a/a v${i}\n`).join("");
  const text =
    `start: s\nfinal: f\ns _/_ g\ng right l\nl a/b g\nl _/_ h\nh left k\nk b/b h\nk _/_ f\n` +
    `${idle}tape: ${"a ".repeat(20_000)}\n`;
  const [{ alternative: { behaviour } }] = await experiment({ name: "long.rtm", text }, {}, {
    limits: { steps: 3e6 },
  });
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
  const counting = await createRegistry(),
    { divide } = await counting.create("analysis", "uniform");
  let divisions = 0;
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
