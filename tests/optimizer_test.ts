import assert from "node:assert/strict";
import { join } from "node:path";
import { defaultLimits, load, optimize } from "../mod.ts";
import { arl, file, outputOf, print, ROOT, store } from "./support.ts";

const program = (name) => load(file(join(ROOT, "tests/programs", name)));
const times = (count, text) => Array.from({ length: count }, (_, i) => text(i)).join(" ");
const flat = (subject) => print(subject).replace(/\s+/g, " ").trim();

/** The steps that are left of a block. */
async function optimized(steps, declaration = "(x y) -> (x y) with (t u)") {
  return flat(await optimize(await arl(`${declaration} s: entry ${steps} exit`)))
    .match(/entry (.*)exit/)[1].trim();
}

function costOf({ language, program }, input) {
  const { outcome, steps, jumps } = language.run(program, store(input), defaultLimits);
  assert.equal(outcome, "halted");
  return steps + 2 * jumps;
}

Deno.test("a list of known shape and a temporary that crosses a test both go", async () => {
  assert.equal(
    flat(await optimize(await program("stack-machine.rl"))),
    "(x y) -> (x y) start: entry if x > '0 goto square else done " +
      "square: from start y += x * x goto done done: fi x > '0 from square else start exit",
  );
});

Deno.test("neighbouring replacements become one, where one can do their work", async () => {
  assert.equal(await optimized("t <- x x <- y y <- t"), "(x . y) <- (y . x)");
  assert.equal(await optimized("t <- (x . 'a) x <- (t . y)"), "x <- ((x . 'a) . y)");
  assert.equal(
    await optimized("(t . x) <- x (u . y) <- t", "(x y) -> (x y u) with (t)"),
    "((u . y) . x) <- x",
  );
  assert.equal(await optimized("(t . x) <- x y <- (t . y)"), "(t . x) <- x y <- (t . y)");
});

Deno.test("a temporary goes only if its value is the same at each use, and its failure stays", async () => {
  assert.equal(await optimized("t ^= x + '1 y += t t ^= x + '1"), "y += x + '1");
  assert.equal(await optimized("t ^= hd x t ^= hd x"), "assert(hd x || 'true)");
  const changing = "t ^= x x += y y += t x -= '1 t ^= x";
  assert.equal(await optimized(changing), changing);
  const given = "t ^= x y += t t ^= x";
  assert.equal(await optimized(given, "(x y t) -> (x y t)"), given);
});

Deno.test("a temporary that fails before an endless loop still fails", async () => {
  const subject = await arl(`(x) -> (x n) with (t)
    s: entry t ^= hd x n ^= '0 goto l
    l: fi n = '0 from s else l n += '1 if n = '0 goto e else l
    e: from l n += t t ^= hd x exit`);
  assert.equal(outputOf(await optimize(subject), "x = 'a", { steps: 1000 }), "failed");
});

Deno.test("a test stays a test where an assertion would cost a step more", async () => {
  const idle = await arl(`(x y) -> (x y)
    s: entry if x goto a else e
    a: from s x += '1 if hd y goto e else e
    e: fi x from a else s exit`);
  for (const subject of [await program("dead-arm.rl"), idle]) {
    const result = await optimize(subject), input = "x = '1 y = '(a)";
    assert(costOf(result, input) <= costOf(subject, input));
    assert.equal(outputOf(result, "x = '1 y = 'nil"), "failed");
  }
});

Deno.test("an optimized program does not blow up, and is never too deep to read back", async () => {
  const names = (count) => `(x y) -> (x y) with (${times(count, (i) => `t${i}`)})`;
  const nested = (count, value) => {
    const steps = Array.from(
      { length: count },
      (_, i) => `t${i} ^= ${value(i ? `t${i - 1}` : "x")}`,
    );
    return `${names(count)} s: entry ${steps.join(" ")} y += t${count - 1} ${
      steps.toReversed().join(" ")
    } exit`;
  };
  for (
    const text of [
      nested(60, (t) => `${t} + ${t}`),
      nested(1500, (t) => `${t} + '1`),
      `(x y) -> (x y) s: entry ${times(3000, (i) => `x <- ('${i} . x)`)} exit`,
      `(x y) -> (x y) s: entry ${times(3000, () => "x <- (x . 'a)")} y += '1 ${
        times(2999, () => "(x . 'a) <- x")
      } exit`,
    ]
  ) {
    const subject = await arl(text), result = print(await optimize(subject));
    assert(result.length < 3 * text.length);
    const input = "x = '1 y = '2", again = await arl(result);
    assert.equal(outputOf(again, input), outputOf(subject, input));
    assert(costOf(again, input) < costOf(subject, input));
  }
});

Deno.test("temporaries and copies go from a program with many blocks and many variables", async () => {
  const count = 1000, names = times(count, (i) => `v${i}`);
  const diamonds = (first, test, swap) =>
    times(
      count,
      (i) =>
        `${first(i)} if ${test(i)} goto s${i} else b${i + 1} s${i}: from b${i} ${swap(i)} goto b${
          i + 1
        }
      b${i + 1}: fi ${test(i)} from s${i} else b${i} ${first(i)}`,
    );
  const declaration = `(k x ${names}) -> (k x ${names})`;
  const subject = await arl(
    `${declaration} with (u ${times(count, (i) => `t${i}`)}) b0: entry ${
      diamonds((i) => `t${i} ^= k > '${i}`, (i) => `t${i}`, (i) => `u <- x x <- v${i} v${i} <- u`)
    } exit`,
  );
  const direct = await arl(
    `${declaration} b0: entry ${
      diamonds(() => "", (i) => `k > '${i}`, (i) => `(x . v${i}) <- (v${i} . x)`)
    } exit`,
  );
  assert.equal(print(await optimize(subject)), print(await optimize(direct)));
});

Deno.test("a temporary stays if its expression changes in another block, however many there are", async () => {
  const count = 100, compute = times(count, (i) => `t${i} ^= ${i % 2 ? "x" : "z"} + '${i}`);
  const subject = await arl(`(c x y z) -> (c x y z) with (${times(count, (i) => `t${i}`)})
    s: entry ${compute} if c goto a else j
    a: from s x += '1 goto j
    j: fi c from a else s ${times(count, (i) => `y += t${i}`)} if c goto b else e
    b: from j x -= '1 goto e
    e: fi c from b else j ${compute} exit`);
  const result = await optimize(subject), input = "c = '1 x = '2 y = '3 z = '4";
  assert.equal(result.program.temporaries.join(" "), times(count / 2, (i) => `t${2 * i + 1}`));
  assert.equal(outputOf(result, input), outputOf(subject, input));
});
