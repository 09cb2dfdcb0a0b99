/** Ordinary machines as one language: printing, the canonical form, and inversion. */
import assert from "node:assert/strict";
import { difference, invert, load, VolteError } from "../mod.ts";
import { randomMachine, ROUNDS } from "./ordinary.ts";
import { example, file, folder, print, refusal, ROOT, runOn, seeded } from "./support.ts";

const read = (format, text) => load({ name: `m.${format}`, text });

/** How a run on a text ends, with _ for the blank. */
function ending(subject, texts) {
  const { outcome, tapes } = runOn(subject, texts, { steps: 300 });
  const cells = tapes[0].map((cell) => cell === subject.program.blank ? "_" : cell);
  return outcome === "limit" ? outcome : `${outcome} ${cells.join("")}`;
}

/** What `action` gives, or nothing if it is refused with such a message. */
async function unless(message, action) {
  try {
    return await action();
  } catch (error) {
    assert(error instanceof VolteError && message.test(error.message), error.stack);
  }
}

Deno.test("a machine that is printed and read in format after format runs as before", async () => {
  const below = seeded(11), held = { tm: 0, yaml: 0, bb: 0, jff: 0 };
  for (let i = 0; i < ROUNDS; i++) {
    const symbols = i % 2 === 0 ? "_12" : "_1,#<'\"&:";
    const word = () =>
      Array.from({ length: below(5) }, () => symbols[below(symbols.length)]).join("");
    const text = randomMachine(below, symbols, i % 3 > 0) +
      (i % 4 ? "" : `\n; $INITIAL_TAPE: ${word()}`);
    const first = await read("tm", text + (i % 5 ? "" : "\n; volte-stuck:"));
    let subject = first;
    for (let turn = 0; turn < 4; turn++) {
      const format = Object.keys(held)[below(4)], { language, program } = subject;
      const printed = await unless(
        /cannot hold this machine: \w/,
        () => language.print(program, format),
      );
      if (!printed) continue;
      held[format]++;
      subject = await read(format, printed);
      assert.deepEqual(language.check(subject.program), []);
      for (const texts of [[], [word()], [word()]]) {
        assert.equal(ending(subject, texts), ending(first, texts), `${text}\n${printed}\n${texts}`);
      }
      const canonical = await read(format, language.print(language.canonical(subject.program)));
      assert.equal(difference(language, subject.program, canonical.program), undefined, printed);
    }
  }
  assert(Object.values(held).every((count) => count > ROUNDS / 20), JSON.stringify(held));
});

Deno.test("convert writes another format, or says why that cannot hold the machine", async () => {
  const here = folder({ "m.bb": example("beaver.bb").text });
  await here.volte("convert", "m.bb", "-o", "m.yaml");
  assert.match(here.read("m.yaml"), /^ {2}A:\n {4}0: \{write: 1, R: B\}$/m);
  assert.equal((await here.volte("convert", "m.yaml", "--to", "bb")).out, here.read("m.bb"));
  assert.equal((await here.volte("compare", "m.yaml", "m.bb")).code, 0);
  for (
    const [text, format, why] of [
      ["0 * 1 r halt", "yaml", /1:1: .*no wildcard/],
      ["0 1 1 * 1\n1 1 1 r 0", "bb", /must move it/],
      ["0 1 x r halt", "bb", /the symbol x is not allowed/],
      ["0 0 1 r halt", "bb", /the symbol 0 would be the blank/],
      ["0 ~ 1 r halt", "jff", /would be a wildcard/],
      ["0 1 1 r halt ; $INITIAL_TAPE: 1*1", "jff", /head starts inside/],
    ]
  ) {
    const { language, program } = await read("tm", text);
    assert.match(await refusal(() => language.print(program, format)), why);
  }
});

Deno.test("the check finds what a plugin may get wrong", async () => {
  const { language, program } = await read("tm", "0 a b r halt"), [rule] = program.rules;
  for (
    const [rules, expected] of [
      [[rule, { ...rule, to: "0" }], /nondeterminism/],
      [[{ ...rule, write: ["ab"] }], /not one character/],
      [[{ ...rule, move: [1, 1] }], /once for each tape/],
      [[{ ...rule, from: "halt" }], /leaves the halting state/],
    ]
  ) assert.match(language.check({ ...program, rules })[0].message, expected);
});

Deno.test("a reversible machine is inverted in its own format, and runs backward", async () => {
  const here = folder({
    "flip.tm": file(`${ROOT}/tests/programs/flip.tm`).text,
    "not.yaml":
      "blank: ' '\nstart state: a\ntable:\n  a:\n    0: {write: 1, R}\n    1: {write: 0, R}",
    "more.tm": "0 1 1 r 0\n0 _ 1 r halt",
  });
  for (
    const [name, output, input] of [
      ["flip.tm", "0010", "1 1 0 1\n"],
      ["not.yaml", "0010", "1 1 0 1\n"],
      ["more.tm", "111", "1 1\n"],
    ]
  ) {
    assert.equal((await here.volte("run", name, "--backward", "--tape", output)).out, input);
    await here.volte("invert", name, "-o", `back-${name}`);
    assert.equal((await here.volte("run", `back-${name}`, "--tape", output)).out, input);
    assert.equal((await here.volte("run", `back-${name}`, "--tape", "2")).code, 1);
  }
  const backward = (name, tape) => here.volte("run", name, "--backward", "--tape", tape);
  assert.equal((await backward("flip.tm", "01_1")).out, "1 0 _ 1\n");
  assert.match((await backward("more.tm", "1_1")).err, /finds no input for it/);
  assert.equal((await here.volte("run", "back-flip.tm")).out, "1 0 0\n");
});

Deno.test("a machine that is not inverted is told what stands in the way", async () => {
  for (
    const [format, text, why] of [
      ["tm", example("adder.tm").text, /7:1: .*information is lost/],
      ["bb", "0RB1RZ_1LA1RB", /1:8: .*cannot tell where to stop/],
      ["tm", "0 a b r 0\n0 c c r halt", /2:1: .*must start where the head halts/],
      ["tm", "0 a x r halt-a\n0 b x r halt-b", /does not tell which/],
      ["tm", "0 1 1 r 0\n0 _ 1 r halt\n; $INITIAL_TAPE: 1 1", /its own input has a blank/],
    ]
  ) assert.match(await refusal(async () => invert(await read(format, text))), why);
});

Deno.test("an inverse takes each output back, and halts on nothing else", async () => {
  const below = seeded(5), one = (items) => items[below(items.length)];
  const words = [
    "",
    "a",
    "b",
    "z",
    "ab",
    "ba",
    "aa",
    "bb",
    "azb",
    "abba",
    "aaaaaaaaa",
    "babababab",
  ];
  let inverted = 0;
  for (let i = 0; i < 10 * ROUNDS; i++) {
    const moves = { 0: "r", 1: one("lr*"), 2: one("lr"), halt: one("lr*") };
    const rule = (from, to = one(Object.keys(moves)), symbol = one("ab__*")) =>
      `${from} ${symbol} ${symbol === "*" ? "*" : one(`ab_${symbol}`)} ${moves[to]} ${to}`;
    const text = [rule(0), ...Array.from({ length: below(6) }, () => rule(below(3)))].join("\n");
    const subject = await read("tm", text);
    const made = await unless(/cannot invert/, () => invert(subject));
    if (!made) continue;
    inverted++;
    const inverse = await read("tm", print(made));
    for (const word of words) {
      const { state, tapes } = runOn(subject, [word], { steps: 300 });
      if (state === "halt") {
        assert.equal(ending(inverse, [tapes[0].join("")]), `halted ${word}`, text);
      }
      const [outcome, before] = ending(inverse, [word]).split(" ");
      if (outcome === "halted") assert.equal(ending(subject, [before]), `halted ${word}`, text);
    }
  }
  assert(inverted > ROUNDS / 2, `${inverted}`);
});
