/** The search for a sample on which a machine halts. */
import assert from "node:assert/strict";
import { createRegistry, defaultLimits, load } from "../mod.ts";
import { randomMachine, ROUNDS } from "./ordinary.ts";
import { runOn, seeded } from "./support.ts";

const registry = await createRegistry(), bennett = await registry.create("translator", "bennett");
const rtm = await registry.create("language", "rtm");
const read = (format, lines) => load({ name: `m.${format}`, text: lines.join("\n") });

function haltingSample({ language, program }) {
  return language.samples(program).find((input) =>
    language.run(program, input, { ...defaultLimits, steps: 2e4 }).outcome === "halted"
  );
}

const embedded = ({ program }) => ({
  language: rtm,
  program: bennett.translate(program, [], defaultLimits),
});

Deno.test("a machine that halts on one long word gets that word, on each of its tapes", async () => {
  const below = seeded(1), word = Array.from({ length: 300 }, () => "xyz_"[below(4)]).concat("x");
  for (const tapes of [1, 3]) {
    const each = (action) => Array(tapes).fill(action).join(" ");
    const subject = await read("rtm", [
      `start: a0\nfinal: c0\na${word.length} ${each("stay")} c${word.length}`,
      ...word.flatMap((symbol, i) => [
        `a${i} ${each("right")} b${i}\nb${i} ${each(`${symbol}/${symbol}`)} a${i + 1}`,
        `b${i} ${each("w/w")} dead${i}\nc${i + 1} ${each("left")} c${i}`,
      ]),
    ]);
    assert.deepEqual(rtm.tapes.print(haltingSample(subject)), Array(tapes).fill(word.join(" ")));
  }
});

Deno.test("a word is found that the machine first passes over, and then checks from its end", async () => {
  const word = [..."abcdbadcabdc"];
  const embedding = embedded(
    await read("tm", [
      "0 * * r 0\n0 _ _ l c12\nc0 _ _ r halt\n; volte-stuck:",
      ...word.map((symbol, i) => `c${i + 1} ${symbol} * l c${i}`),
    ]),
  );
  const [tape] = rtm.tapes.print(haltingSample(embedding), embedding.program);
  assert.equal(tape, word.join(" "));
});

Deno.test("a counter machine gets the numbers that it halts on", async () => {
  const steps = [...Array(17).fill("x-"), "x=0", ...Array(9).fill("y-"), "y>0", "y-", "y=0"];
  const subject = await read("rcm", [
    `start: 0\nfinal: ${steps.length}\ncounters: x y`,
    ...steps.map((step, i) => `${i} ${step} ${i + 1}`),
  ]);
  assert.deepEqual([...haltingSample(subject)], [["x", 17], ["y", 10]]);
});

Deno.test("a random machine that halts on a short tape has a halting sample", async () => {
  const below = seeded(2);
  const words = (symbols, length) =>
    length === 0 ? [""] : words(symbols, length - 1).flatMap((w) => [...symbols].map((s) => s + w));
  const halts = (subject, tapes) =>
    tapes.some((tape) => runOn(subject, [tape], { steps: 60 }).outcome === "halted");
  const spaced = words("_01", 3).map((word) => [...word].join(" "));
  let halting = 0;
  for (let i = 0; i < ROUNDS / 3; i++) {
    const reversible = { language: rtm, program: rtm.generator.random(8, 3, below) };
    const text = `${randomMachine(below, "_ab")}\n; volte-stuck:\n; $INITIAL_TAPE: ba`;
    const ordinary = await read("tm", [text]);
    if (halts(reversible, spaced)) assert(haltingSample(reversible), rtm.print(reversible.program));
    if (!halts(ordinary, words("_ab", 3))) continue;
    halting++;
    assert(haltingSample(embedded(ordinary)), text);
  }
  assert(halting > ROUNDS / 10, `${halting}`);
});
