/** Ordinary machines as one language: printing, the canonical form, and inversion. */
import assert from "node:assert/strict";
import { createRegistry, defaultLimits, difference, invert, load, VolteError } from "../mod.ts";
import { randomMachine, ROUNDS } from "./ordinary.ts";
import { example, file, folder, refusal, ROOT, runOn, seeded } from "./support.ts";

const registry = await createRegistry(), rtm = await registry.create("language", "rtm");
const bennett = await registry.create("translator", "bennett");
const ruleByRule = await registry.create("translator", "rule-by-rule");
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
    const symbols = ["_12", "_1,#<'\"&:", "_12", "_1}!~😀"][i % 4];
    const word = () =>
      Array.from({ length: below(5) }, () => [...symbols][below([...symbols].length)]).join("");
    const text = randomMachine(below, symbols, i % 3 > 0, ["halt", "halt"]) +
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
      ["0 } 1 r halt", "jff", /would bind a variable/],
      ["0 } 1 r halt\n0 * 2 r halt", "jff", /would bind a variable/],
      ["0 1 😀 r halt", "jff", /is not allowed/],
      ["0 1 😀 r halt", "yaml", /is not allowed/],
      ["0 1 1 r halt-even\n0 2 2 r halt-odd", "jff", /which of the states halt-even and halt-odd/],
      ["0 1 1 r halt-accept\n0 2 2 r halt-reject", "bb", /the format has no names/],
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
  assert.match((await backward("more.tm", "1_1")).err, /finds no input that gives/);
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

Deno.test("a saved inverse takes each output back, and gives no other input, in any format", async () => {
  const below = seeded(5), one = (items) => items[below(items.length)];
  const words = ["", ..."a b z ab ba aa bb azb abba aaaaaaaaa babababab".split(" ")];
  const broken = "a_b b_a a__a _a ab_ a_ b_b_b a_ab".split(" ");
  const counts = { tm: 0, yaml: 0, jff: 0, embedded: 0, refused: 0 };
  for (let i = 0; i < 6 * ROUNDS; i++) {
    const moves = { 0: "r", 1: one("lr*"), 2: one("lr"), halt: one("lr*"), "halt-too": "l" };
    const rule = (from, to = one(Object.keys(moves)), symbol = one("ab__*")) =>
      `${from} ${symbol} ${symbol === "*" ? "*" : one(`ab_${symbol}`)} ${moves[to]} ${to}`;
    const text = [rule(0), ...Array.from({ length: below(6) }, () => rule(below(3)))].join("\n");
    const subject = await read("tm", text), format = one(["tm", "yaml", "jff"]);
    const made = await unless(/cannot invert/, () => invert(subject));
    const saved = made &&
      await unless(/cannot hold/, () => made.language.print(made.program, format));
    if (!saved) continue;
    counts[format]++;
    const inverse = await read(format, saved);
    for (const word of words) {
      const { state, tapes } = runOn(subject, [word], { steps: 300 }), output = tapes[0].join("");
      if (!state.startsWith("halt")) continue;
      assert.equal(ending(inverse, [output]), `halted ${word}`, text);
      assert.equal(
        runOn(made, [output], { steps: 1e4 }).note.message,
        `undid a run that halts in the state ${state}`,
      );
    }
    const embedding = i % 4 === 0 &&
      {
        language: rtm,
        program: bennett.translate(inverse.program, [
          inverse.language.tapes.input(inverse.program, [{ name: "tape", text: "ab" }]),
        ], defaultLimits),
      };
    for (const word of [...words, ...broken, ...format === "tm" ? ["a*b", "a_*b"] : []]) {
      const [outcome, before] = ending(inverse, [word]).split(" ");
      const output = word.replace(/\*|^_|_$/g, "");
      if (outcome === "halted") assert.equal(ending(subject, [before]), `halted ${output}`, text);
      if (outcome === "misplaced") counts.refused++;
      if (!embedding || outcome === "limit" || /[*z]/.test(word)) continue;
      counts.embedded++;
      assert.equal(
        runOn(embedding, [word], { steps: 1e4 }).outcome === "halted",
        outcome === "halted",
        text,
      );
    }
  }
  assert(Object.values(counts).every((count) => count > ROUNDS / 20), JSON.stringify(counts));
});

Deno.test("a rule that no run reaches is no obstacle", async () => {
  const flip = "0 a b r 0\n0 _ _ l back\nback b b l back\nback _ _ * halt";
  for (
    const idle of [
      "old _ _ r 0",
      "old * x l back",
      "old a a r halt-old",
      "* _ x r old\nold _ b r 0",
    ]
  ) {
    const subject = await read("tm", `${flip}\n${idle}`);
    assert.deepEqual(subject.language.losses(subject.program), [], idle);
    assert.equal(ending(await invert(subject), ["bb"]), "halted aa");
    const program = ruleByRule.translate(subject.program, [], defaultLimits);
    assert.deepEqual(runOn({ language: rtm, program }, ["aa"]).tapes, [["b", "b"]]);
  }
});

Deno.test("a decider keeps its answer in every format, and JFLAP accepts only where it does", async () => {
  const below = seeded(3), held = { tm: 0, yaml: 0, jff: 0 };
  const pairs = [
    ["accept", "reject"],
    ["Yes", "No"],
    ["q_a", "q_r"],
    ["qAcc", "not_accepted"],
    [
      "done",
      "fail",
    ],
    ["accepted", "unaccepted"],
    ["accepting", "non_accepting"],
  ];
  for (let i = 0; i < ROUNDS; i++) {
    const names = pairs[i % pairs.length].map((name) => `halt-${name}`);
    const first = await read("tm", randomMachine(below, "_12", true, names));
    let subject = first;
    for (const format of [0, 1].map(() => Object.keys(held)[below(3)])) {
      const printed = await unless(
        /cannot hold/,
        () => subject.language.print(subject.program, format),
      );
      if (!printed) continue;
      held[format]++;
      subject = await read(format, printed);
      for (const word of ["", "1", "2", "12", "21"]) {
        const [before, after] = [first, subject].map((one) => runOn(one, [word], { steps: 100 }));
        assert.equal(after.outcome, before.outcome);
        if (before.state.startsWith("halt")) assert.equal(after.state, before.state);
        if (format !== "jff" || !before.state.startsWith("halt")) continue;
        const [state] = printed.match(new RegExp(`name="${after.state}".*`));
        assert.equal(state.includes("<final/>"), before.state === names[0], printed);
      }
    }
  }
  assert(Object.values(held).every((count) => count > ROUNDS / 5), JSON.stringify(held));
});

Deno.test("an embedding tells apart the states in which its original halts", async () => {
  const below = seeded(4), names = ["halt-accept", "halt-reject", "halt", "halt/2"];
  let told = 0;
  for (let i = 0; i < ROUNDS / 2; i++) {
    const text = randomMachine(below, "_12", false, names.slice(i % 4)) + "\n; $INITIAL_TAPE: 12";
    const subject = await read("tm", text), states = new Map();
    const saved = rtm.print({
      ...bennett.translate(subject.program, [], defaultLimits),
      samples: [],
    });
    const embedding = await read("rtm", saved), inverse = await invert(embedding);
    for (const word of ["", "1", "2", "12", "21", "1_2"]) {
      const { outcome, state } = runOn(subject, [word], { steps: 100 });
      if (outcome !== "halted") continue;
      const { output, tapes: [, [answer = ""]] } = runOn(embedding, [word]);
      assert.equal(states.getOrInsert(answer, state), state, text);
      if (answer) assert.equal(answer.replace("state_", ""), state.replace("/", "_"));
      if (answer) told++;
      const undone = runOn(inverse, rtm.tapes.print(output, embedding.program));
      assert.deepEqual(undone.tapes.slice(1), [[], []], text);
    }
  }
  assert(told > ROUNDS, `${told}`);
});

Deno.test("rule by rule, a rejecting state does not become the final one", async () => {
  const { program } = await read("tm", "0 a a l halt-reject");
  const message = await refusal(() => ruleByRule.translate(program, [], defaultLimits));
  assert.match(message, /rejects in the state halt-reject[^]*--embed/);
});

Deno.test("an embedding that 0.2.0 saved runs as it did", async () => {
  const embedding = await load(file(`${ROOT}/tests/released/embedding.rtm`));
  assert.deepEqual(runOn(embedding, ["ba"]).tapes, [["b", "a"], [], ["a"]]);
});

Deno.test("a file of another simulator is told which formats are read", async () => {
  for (
    const [format, text] of [
      ["txt", "name: flip\ninit: a\n\na,0\na,1,>"],
      ["txt", "1RB1LB_1LA1RZ"],
      ["tm", "states: q0 q1\nq0, 0 -> q1, 1, R"],
      ["yaml", "initial: q0\ntransitions: []"],
    ]
  ) assert.match(await refusal(() => read(format, text)), /--format .*Morphett.*JFLAP/);
});
