import assert from "node:assert/strict";
import { defaultLimits, load } from "../mod.ts";
import { arl, folder, store } from "./support.ts";

const DIAMOND = `(x y) -> (x y)
a: entry
  if x > '2 goto big else small
big: from a
  goto d
small: from a
  y += '1
  if y goto d else d
d: fi y < '5 from big else small
  exit
`;

function momentsOf({ language, program }, input, options) {
  const moments = [];
  language.run(program, input, defaultLimits, Object.assign((m) => moments.push(m), options));
  return moments;
}

Deno.test("a trace shows tests, jumps and the failing line, also in part and backward", async () => {
  const here = folder({
    "p.rl": DIAMOND,
    "good.spec": "x = '3 y = '0",
    "bad.spec": "x = '0 y = '0",
  });
  const trace = async (...args) =>
    (await here.volte("run", "p.rl", ...args)).err.split(/^p\.rl/m)[0].trim().split("\n")
      .map((line) => line.trim().replace(/ {2,}/g, " | "));
  assert.deepEqual(await trace("good.spec", "--trace"), [
    "0 | a | x = '3, y = '0",
    "a | if x > '2 goto big else small | true, to big",
    "big | goto d",
    "d | fi y < '5 from big else small | true, from big",
    "d | exit",
  ]);
  assert.deepEqual(await trace("bad.spec", "--trace-block", "small"), [
    "1 | small | y += '1 | y = '1",
    "small | if y goto d else d | true, to d",
    "d | fi y < '5 from big else small | fails",
  ]);
  assert.deepEqual(await trace("good.spec", "--trace-variable", "x", "--backward"), [
    "0 | d | x = '3",
    "a | fi x > '2 from big else small | true, from big",
  ]);
});

Deno.test("a failing step, test or exit is the last moment of a trace", async () => {
  for (
    const [body, action, steps] of [
      ["skip x += '1 exit", "x += '1", 2],
      ["if hd x goto b else b b: from a exit", "if hd x goto b else b", 0],
      ["goto b b: fi hd x from a else a exit", "fi hd x from a else a", 0],
      ["t ^= x exit", "exit", 1],
    ]
  ) {
    const subject = await arl(`(x) -> (x) with (t) a: entry ${body}`);
    const last = momentsOf(subject, store("x = 'a"), { control: true }).at(-1);
    assert.deepEqual([last.action, last.steps, last.failed], [action, steps, true]);
  }
});

Deno.test("a tracer that does not ask for control gets one moment for each step", async () => {
  const moments = momentsOf(await arl(DIAMOND), store("x = '0 y = '7"));
  assert.deepEqual(moments.map(({ steps, action }) => [steps, action]), [[0, ""], [1, "y += '1"]]);
});

Deno.test("each moment of each language points at its line", async () => {
  const linesOf = async (name, text, input, options) => {
    const subject = await load({ name, text });
    return momentsOf(subject, store(input), options)
      .slice(1).map(({ at }) => text.slice(0, at.offset).split("\n").length);
  };
  assert.deepEqual(
    await linesOf("p.rl", DIAMOND, "x = '0 y = '7", { control: true }),
    [3, 7, 8, 9, 9],
  );
  assert.deepEqual(
    await linesOf("m.rtm", "start: 0\nfinal: 2\n1 left 2\n0 right 1\n", "S_right = 'nil"),
    [4, 3],
  );
  assert.deepEqual(await linesOf("m.tm", "1 * * r halt\n0 * * r 1\n", "tape = 'nil"), [2, 1]);
  assert.deepEqual(await linesOf("m.rcm", "start: 0\nfinal: 1\ncounters: x\n0 x+ 1\n", "x = '0"), [
    4,
  ]);
});
