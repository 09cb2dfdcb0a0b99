import assert from "node:assert/strict";
import { experiment, generatingExtension, load, printStore } from "../mod.ts";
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
