import assert from "node:assert/strict";
import { createRegistry, defaultLimits, experiment, invert, load } from "../mod.ts";
import { example, folder, print, refusal, runOn, seeded, volte } from "./support.ts";

const registry = await createRegistry(), bennett = await registry.create("translator", "bennett");

const read = (format, text) => load({ name: `m.${format}`, text });
const jff = (inside, more = "") =>
  `<structure><type>turing</type>${more}<automaton><state id="0" name="a"><initial/></state><state id="1" name="z"><final/></state>\n${inside}</automaton></structure>`;
const move = (from, to, read, write, direction) =>
  `<transition><from>${from}</from><to>${to}</to><read>${read}</read><write>${write}</write><move>${direction}</move></transition>\n`;

/** Holds a machine's embedding against the machine, on one input without blanks at its end. */
async function checkEmbedding(subject, cells) {
  const { language, program } = subject, { blank } = program;
  const original = runOn(subject, [cells.map((cell) => JSON.stringify(cell)).join(" ")], {
    steps: 500,
  });
  if (original.outcome === "limit") return false;
  const rtm = await load("inc"),
    embedding = await read(
      "rtm",
      rtm.language.print(
        (await registry.create("translator", "bennett", { alphabet: cells.join("") })).translate(
          program,
          [],
          defaultLimits,
        ),
      ),
    );
  const input = cells.map((cell) => cell === blank ? "GAP" : cell),
    typed = (tape) =>
      tape.map((cell) => /^\w+$/.test(cell) && cell !== "_" ? cell : JSON.stringify(cell)).join(
        " ",
      );
  const run = runOn(embedding, [typed(input)]);
  assert.equal(run.outcome, original.outcome, program.source.text);
  if (run.outcome !== "halted") return false;
  const empty = Array(program.tapes).fill([]);
  assert.deepEqual(run.tapes, [
    input,
    ...empty,
    original.tapes[0].map((cell) => cell === blank ? "BLANK" : cell),
  ]);
  assert(run.steps <= 20 * (original.steps + cells.length + 4));
  assert.deepEqual(runOn(await invert(embedding), run.tapes.map(typed)).tapes, [
    input,
    ...empty,
    [],
  ]);
  return true;
}

async function checkExperiment(subject) {
  const [result] = await experiment(subject, {}, { limits: { steps: 1e6 } });
  assert(
    result.original &&
      [result, result.alternative].every(({ equivalent, behaviour }) =>
        equivalent && behaviour.status !== "wrong"
      ),
  );
}

Deno.test("the published reversible machines take their published steps", async () => {
  for (
    const [text, steps] of [["0RB1RZ_1LA1RB", 6], ["1RB0LD_0LC0RB_1LA1LD_1LC1RZ", 48], [
      "1RB1LD_1LC1RE_0LD0LC_0RE0RF_0RA1RZ_1RF1RA",
      537_556,
    ]]
  ) {
    const subject = await read("bb", text), run = runOn(subject, []);
    assert.deepEqual([run.outcome, run.steps, subject.language.losses(subject.program)], [
      "halted",
      steps,
      [],
    ]);
  }
});

Deno.test("an example in each format computes, embeds, is undone, and passes the experiment", async () => {
  for (
    const [name, input, output] of [
      ["adder.tm", "111+11", "11111"],
      ["mask.yaml", "+1.0 -1", "11 0 -1"],
      ["beaver.bb", "", "1111"],
      ["stamp.jff", "ba□b", "+a.b"],
    ]
  ) {
    const subject = await load(example(name));
    assert.equal(runOn(subject, [input]).tapes[0].join(""), output);
    assert(await checkEmbedding(subject, [...input]));
    await checkExperiment(subject);
  }
  assert.match(
    (await volte(["experiment", "examples/adder.tm"])).err,
    /runs on its embedding/,
  );
});

Deno.test("random machines with stays, wildcards and odd symbols embed correctly", async () => {
  const below = seeded(7), one = (items) => items[below(items.length)], symbols = [..."_1+./"];
  let halted = 0;
  for (let i = 0; i < 400; i++) {
    const rules = Array.from(
      { length: 4 + below(12) },
      () =>
        [
          one([..."0012L*"]),
          one([...symbols, "*", "*"]),
          one([...symbols, "_", "*"]),
          one([..."lrR*"]),
          one([..."012L*", "halt", "halt-too"]),
        ].join(" "),
    );
    const subject = await read("tm", rules.join("\n"));
    if (
      !await checkEmbedding(
        subject,
        [...Array.from({ length: below(5) }, () => one(symbols)), "1"].slice(+!below(4) * 9),
      )
    ) continue;
    if (halted++ % 4 === 0) await checkExperiment(subject);
  }
  assert(halted > 80, `${halted}`);
});

Deno.test("an embedding grows in proportion to the rules", async () => {
  const rulesFor = async (n) => {
    const { language, program } = await read(
      "tm",
      Array.from({ length: n }, (_, i) => `${i} 1 _ l 0\n${i} _ 1 r ${i + 1}`).join("\n"),
    );
    return bennett.translate(program, [], defaultLimits).rules.length;
  };
  assert.equal(
    await rulesFor(300) - await rulesFor(200),
    await rulesFor(200) - await rulesFor(100),
  );
});

Deno.test("each format keeps its own conventions, and stepping agrees with the fast run", async () => {
  const yaml =
    "blank: ' '\nstart state: L\ninput: 0011\ntable:\n  L:\n    '0,,': &go {write: x, R}\n    [1]: {L: R}\n    y: *go\n  R:\n";
  const exported = `name: test\nsource code: |\n${
    yaml.replace(/^/gm, "  ")
  }\npositions:\n  L: {x: 1, y: 2}\n`;
  const two =
    '<transition><from>0</from><to>1</to><read tape="1">~</read><write tape="1">x</write><move tape="1">S</move><read tape="2"/><write tape="2">y</write><move tape="2">L</move></transition>';
  for (
    const [format, text, input, expected] of [
      ["yaml", yaml, [], "halted 3 xx11"],
      ["yaml", exported, [], "halted 3 xx11"],
      ["yaml", yaml, ["y,z"], "halted 2 xxz"],
      [
        "tm",
        "* * 4 r halt\n* a 3 r *\n0 * 2 r 1\n0 a 0 r 0\n0 a 1 R 0 !",
        ["abab"],
        "halted 4 1234",
      ],
      ["tm", "0 a b r 0 ; $INITIAL_TAPE: aa a", [], "stuck 2 bb_a"],
      ["bb", "1RB---_1LA---", [], "stuck 2 11"],
      ["bb", "1rb1rz_1la1rz", [], "halted 3 11"],
      [
        "jff",
        jff(move(0, 0, "!b", "~", "R") + move(0, 1, "b", "", "S") + move(1, 1, "~", "x", "R")),
        ["a ba"],
        "halted 3 a□□a",
      ],
      ["jff", jff(move(0, 1, "a", "a", "R")), ["b"], "stuck 0 b"],
      ["jff", jff(two, "<tapes>2</tapes>"), ["ab"], "halted 1 xb,y"],
    ]
  ) {
    const { language, program } = await read(format, text),
      store = language.tapes.input(program, input.map((text) => ({ name: "tape", text })));
    const moments = [];
    for (const trace of [undefined, (moment) => moments.push(moment)]) {
      const { outcome, steps, tapes } = language.run(program, store, defaultLimits, trace);
      assert.equal(`${outcome} ${steps} ${tapes.map((tape) => tape.join(""))}`, expected, text);
    }
    assert.equal(`${moments.length - 1}`, expected.split(" ")[1]);
  }
  assert(await checkEmbedding(await read("jff", jff(two, "<tapes>2</tapes>")), ["a", "b"]));
});

Deno.test("what is not supported is refused by name and place", async () => {
  const table = "blank: ' '\nstart state: a\ntable:\n  a:\n";
  for (
    const [format, text, expected] of [
      ["yaml", `${table}    [0, 1]: R\n    1: L`, /6:5: error: nondeterminism/],
      ["yaml", `${table}    0: {R: b}`, /5:12: error: the state "b" is not in the table/],
      [
        "yaml",
        `source code: |\n${`${table}    0: up`.replace(/^/gm, "  ")}`,
        /6:10: error: "up" is no move/,
      ],
      ["yaml", `${table}\t0: R`, /5:\d+: error: this is not YAML: tab/],
      ["tm", "0 ab c r 0", /1:3: error: the symbol ab is not one character/],
      ["tm", "0 a c r", /1:1: error: a rule has five parts/],
      ["bb", "1RB1LB_1LA", /1:8: error: the state B has 3/],
      [
        "jff",
        jff(move(0, 0, "~", "a", "R") + move(0, 1, "a", "a", "R")),
        /3:1: error: nondeterminism/,
      ],
      ["jff", jff(move(0, 7, "a", "a", "R")), /2:27: error: there is no state with the id "7"/],
      ["jff", jff('<state id="1"/>'), /2:1: error: the state id 1 is used twice/],
      ["jff", jff(move(0, 1, "a,b}w", "w", "R")), /2:37: error: JFLAP's variables/],
      [
        "jff",
        jff('<block id="2" name="b"><tag>M</tag></block><M><block id="0"/></M>'),
        /2:1: error: building blocks/,
      ],
      ["jff", "<structure><type>fa</type></structure>", /no Turing machine/],
    ]
  ) assert.match(await refusal(() => read(format, text)), expected);
});

Deno.test("a reversible machine converts rule by rule; another is pointed to --embed", async () => {
  const here = folder({
    "flip.tm":
      "0 0 1 r 0\n0 1 0 r 0\n0 _ _ l back\nback _ _ * halt\nback * * l back\n; $INITIAL_TAPE: 100",
    "park.tm": "0 1 0 r 0\n0 _ _ l halt",
    "lossy.tm": "0 * x r halt",
  });
  for (const format of ["rtm", "spec"]) {
    assert.equal(
      (await here.volte("convert", "flip.tm", "--to", format, "-o", `flip.${format}`)).code,
      0,
    );
    assert.equal((await here.volte("run", `flip.${format}`)).out, "0 1 1\n");
  }
  assert.equal(
    runOn(await read("rtm", (await here.volte("convert", "park.tm")).out), ["1 1"]).outcome,
    "misplaced",
  );
  assert.match((await here.volte("check", "flip.tm")).out, /; reversible/);
  const check = await here.volte("check", "lossy.tm"),
    convert = await here.volte("convert", "lossy.tm");
  assert.deepEqual([check.code, convert.code], [1, 2]);
  assert.match(
    check.err,
    /lossy\.tm:1:1: note: information is lost: 0 x\/x,R halt and 0 _\/x,R halt/,
  );
  assert.match(convert.err, /information is lost[^]*--embed/);
  const wider = await read(
    "rtm",
    (await here.volte("convert", "lossy.tm", "--embed", "--alphabet", "a b")).out,
  );
  assert.deepEqual(runOn(wider, ["b a"]).tapes[2], ["x", "a"], print(wider));
});

Deno.test("run tells the halting state, and check counts symbols that the file does not name", async () => {
  const here = folder({
    "erase.tm": "0 * _ r halt-yes",
    "plain.jff": jff(move(0, 1, "", "a", "S")).replace("turing", "turingbb"),
    "two.tm": "0 a a r halt-a\n0 b b r halt-b",
  });
  assert.equal((await here.volte("run", "erase.tm")).err, "note: halted in the state halt-yes\n");
  assert.equal(JSON.parse((await here.volte("run", "plain.jff", "--json")).out).state, "z");
  assert.equal((await here.volte("check", "erase.tm")).code, 1);
  assert.match(
    (await here.volte("convert", "two.tm")).err,
    /can halt on a blank in both halt-a and halt-b/,
  );
  assert.match(
    (await here.volte("convert", "erase.tm", "--embed", "-o", "out.jff")).err,
    /cannot write the format jff/,
  );
});
