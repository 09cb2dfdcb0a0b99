import assert from "node:assert/strict";
import { createRegistry, defaultLimits, experiment, invert, load, VolteError } from "../mod.ts";
import { randomMachine, ROUNDS } from "./ordinary.ts";
import { example, file, folder, print, refusal, ROOT, runOn, seeded, volte } from "./support.ts";

const registry = await createRegistry(), bennett = await registry.create("translator", "bennett");

const read = (format, text) => load({ name: `m.${format}`, text });
const jff = (inside, more = "") =>
  `<structure><type>turing</type>${more}<automaton><state id="0" name="a"><initial/></state><state id="1" name="z"><final/></state>\n${inside}</automaton></structure>`;
const move = (from, to, read, write, direction) =>
  `<transition><from>${from}</from><to>${to}</to><read>${read}</read><write>${write}</write><move>${direction}</move></transition>\n`;

const table = "blank: ' '\nstart state: a\ntable:\n  a:\n";
const rtm = (await load("inc")).language;

/** Holds a machine's embedding, saved and read again, against the machine on one typed input. */
async function checkEmbedding(subject, text, format = "rtm") {
  const { language, program } = subject, original = runOn(subject, [text], { steps: 500 });
  if (original.outcome === "limit") return false;
  const input = language.tapes.input(program, [{ name: "tape", text }]);
  const saved = rtm.print(bennett.translate(program, [input], defaultLimits), format);
  const embedding = await read(format, saved), run = runOn(embedding, [text]);
  assert.equal(run.outcome, original.outcome, print(subject));
  if (run.outcome !== "halted") return false;
  assert.deepEqual(
    run.tapes.slice(program.tapes + 1),
    original.tapes.map((tape) => tape.map((s) => s === program.blank ? "BLANK" : s)),
    print(subject),
  );
  assert(run.steps <= 20 * (original.steps + text.length + 4) * program.tapes);
  const undone = runOn(await invert(embedding), rtm.tapes.print(run.output, embedding.program));
  assert.deepEqual(undone.output, bennett.translateInput(program, input), print(subject));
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
    assert(await checkEmbedding(subject, input));
    await checkExperiment(subject);
  }
  assert.match(
    (await volte(["experiment", "examples/adder.tm"])).err,
    /runs on its embedding/,
  );
});

Deno.test("random machines embed correctly, with any blanks, head mark and symbols", async () => {
  const below = seeded(7);
  let halted = 0;
  for (let i = 0; i < ROUNDS; i++) {
    const subject = await read("tm", randomMachine(below, "_1+./"));
    const text = Array.from({ length: below(6) }, () => "_1+./z*"[below(7)]).join("");
    if (!await checkEmbedding(subject, text, i % 5 === 0 ? "spec" : "rtm")) continue;
    if (halted++ % 20 === 0) await checkExperiment(subject);
  }
  assert(halted > ROUNDS / 3, `${halted}`);
});

Deno.test("an embedding takes what it was made for, and refuses the rest with the remedy", async () => {
  const here = folder({
    "m.tm": "0 * x r halt",
    "m.bb": "1RB1RZ_0RA1RA",
    "blank.spec": "S_right_t1 = '(x BLANK x) S_right_t2 = 'nil S_right_t3 = 'nil",
  });
  await here.volte("convert", "m.tm", "--embed", "-o", "e.rtm");
  for (
    const [args, expected] of [
      [["--tape", "z"], /not made for the symbol z\n.*--tape/],
      [["--tape", "x*x"], /not made for a head that starts inside[^]*--tape/],
      [["blank.spec"], /blank.spec:1:1: .*has a blank inside[^]*GAP/],
    ]
  ) {
    const { code, err } = await here.volte("run", "e.rtm", ...args);
    assert.deepEqual([code, expected.test(err)], [2, true], err);
  }
  await here.volte("convert", "m.tm", "--embed", "--tape", "y*z", "-o", "e.spec");
  assert.equal((await here.volte("run", "e.spec", "--tape", "z *y")).out, "z _ * y\n\nz _ x\n");
  await here.volte("invert", "e.spec", "-o", "back.rtm");
  const tapes = ["z _ * y", "", "z _ x"].flatMap((tape) => ["--tape", tape]);
  assert.equal((await here.volte("run", "back.rtm", ...tapes)).out, "z _ * y\n\n\n");
  assert(await checkEmbedding(await read("bb", here.read("m.bb")), "0011"));
});

Deno.test("an embedding gets no made-up sample on which it runs on and on", async () => {
  const subject = await read("tm", "0 a a r halt\n0 * b r 0\n; $INITIAL_TAPE: ba");
  const [{ behaviour }] = await experiment(subject);
  assert.deepEqual([behaviour.status, behaviour.skipped], ["agrees", 0]);
  const { program } = await read("tm", "0 * b r 0");
  assert.deepEqual(bennett.translate(program, [], defaultLimits).samples, []);
});

Deno.test("an embedding grows in proportion to the rules", async () => {
  const rulesFor = async (n) => {
    const { program } = await read(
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
    "blank: ' '\nstart state: L\ninput: '0011'\ntable:\n  L:\n    '0,,': &go {write: x, R}\n    [1]: {L: R}\n    y: *go\n  R:\n";
  const exported = `name: test\nsource code: |\n${
    yaml.replace(/^/gm, "  ")
  }\npositions:\n  L: {x: 1, y: 2}\n`;
  const two =
    '<transition><from>0</from><to>1</to><read tape="1">~</read><write tape="1">x</write><move tape="1">S</move><read tape="2"/><write tape="2">y</write><move tape="2">L</move></transition>';
  for (
    const [format, text, input, expected] of [
      ["yaml", yaml, [], "halted 3 xx11"],
      ["yaml", exported, [], "halted 3 xx11"],
      ["yaml", yaml.replace("'0011'", "0011"), [], "halted 0 9"],
      ["yaml", `${table}    [0, 1]: {write: x, R}\n    1: L`, ["01"], "halted 2 xx"],
      ["yaml", `b: &b {0: {write: 01, R}}\n${table}    <<: *b\n    10: L`, ["00"], "halted 2 11"],
      ["tm", "0 b X r halt\n; $INITIAL_TAPE: a *b*c", [], "halted 1 a_Xc"],
      ["tm", "0 1 x r a!\na * y r halt", ["11"], "halted 2 x1"],
      ["jff", jff("<transition><from>00</from><to>1</to></transition>"), ["_a"], "halted 1 a"],
      ["yaml", yaml, ["y,z"], "halted 2 xxz"],
      [
        "tm",
        "* * 4 r halt\n* a 3 r *\n0 * 2 r 1\n0 a 0 r 0\n0 a 1 R 0 !",
        ["abab"],
        "halted 4 1234",
      ],
      ["tm", "0 a b r 0 ; $INITIAL_TAPE: aa a", [], "halted 3 bb_a"],
      ["bb", "1RB---_1LA---", [], "halted 3 11"],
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
    // The step that finds no rule is counted, but changes nothing that could be shown.
    const unshown = /since no rule/.test(language.run(program, store, defaultLimits).note?.message);
    assert.equal(moments.length - 1 + (unshown && format !== "yaml"), +expected.split(" ")[1]);
  }
  assert(await checkEmbedding(await read("jff", jff(two, "<tapes>2</tapes>")), "ab"));
});

Deno.test("what is not supported is refused by name and place", async () => {
  for (
    const [format, text, expected] of [
      ["yaml", `${table}    0: [R, L]`, /5:8: error: nondeterminism/],
      ["yaml", `tapes: 2\n${table}`, /1:1: error: the variant .* several tapes/],
      ["yaml", `${table}    0: R\n    0: L`, /6:5: error: this is not YAML: duplicated/],
      ["tm", '{"program":"0 a b r 0","variant":1}', /a saved state of the simulator/],
      ["tm", "q a b r q", /1:1: error: no rule leaves the start state 0[^]*--start q/],
      ["yaml", `${table}    0: {R: b}`, /5:12: error: the state "b" is not in the table/],
      [
        "yaml",
        `source code: |\n${`${table}    0: up`.replace(/^/gm, "  ")}`,
        /6:10: error: "up" is no move/,
      ],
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
    "flip.tm": file(`${ROOT}/tests/programs/flip.tm`).text,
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
  for (const [tape, cause] of [["11", /does not halt just left/], ["1*1", /head starts inside/]]) {
    assert.match((await here.volte("convert", "park.tm", "--tape", tape)).err, cause);
  }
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
    "rest.tm": "0 _ _ r halt\n0 x x r 1\n0 * x r halt",
    "two.tm": "0 a a r halt-a\n0 b b r halt-b",
  });
  assert.equal((await here.volte("run", "erase.tm")).err, "note: halted in the state halt-yes\n");
  assert.equal(JSON.parse((await here.volte("run", "plain.jff", "--json")).out).state, "z");
  assert.match((await here.volte("check", "rest.tm")).err, /3:1: .*the same for many symbols/);
  assert.match((await here.volte("run", "two.tm", "--tape", "c")).err, /state 0 reads c/);
  const stuck = await here.volte("run", "plain.jff", "--tape", "bc");
  assert.deepEqual([stuck.code, stuck.out], [1, "b c\n"]);
  assert.match(
    (await here.volte("convert", "two.tm")).err,
    /can halt on a blank in both halt-a and halt-b/,
  );
  assert.match(
    (await here.volte("convert", "erase.tm", "--embed", "-o", "out.jff")).err,
    /cannot write the format jff/,
  );
});

Deno.test("a typed tape that reads in two ways is refused, and a spelled one reads back", async () => {
  const tm = await read("tm", "0 1 1 r halt"), yaml = await read("yaml", table);
  for (const subject of [tm, yaml]) {
    assert.match(await refusal(() => runOn(subject, ["1 1"])), /Write 11 if .* or 1_1 if/);
    assert.match(await refusal(() => runOn(subject, [" 1"])), /Write 1 if .* or _1 if/);
    for (const text of ["11 1", "1 _ 1", '"1" "1"', "1*1", '"*" 1', 'a"b']) {
      const { language: { tapes }, program } = subject;
      const input = (text) => tapes.input(program, [{ name: "tape", text }]);
      assert.deepEqual(input(tapes.spell(input(text), program)[0]), input(text));
    }
  }
  assert.deepEqual(runOn(tm, ["11 1"]).tapes, [[..."11_1"]]);
  assert.deepEqual(runOn(await read("bb", "1RZ1RZ"), ["1 1"]).tapes, [["1", "1"]]);
});

Deno.test("what a file says but may not mean is noted at its place", async () => {
  for (
    const [format, text, expected] of [
      ["tm", "0 1 a r halt\n0 1 b r halt", /2:1: .*replaces an earlier one \(line 1\)/],
      ["tm", "0 1 a r halt\nhalt 1 b r 0", /2:1: .*never applies/],
      ["yaml", `input: 0011\n${table}`, /1:8: .*YAML makes it "9"/],
      ["yaml", `${table}    1: L\n    [0, 1]: R`, /6:5: .*replaces another \(line 5\)/],
      ["yaml", `${table}    0: R\n\t1: R`, /6:1: .*a tab does not indent/],
      ["yaml", `${table}    ab: L`, /5:5: .*never read/],
      ["jff", jff(move(1, 1, "a", "a", "R")), /2:1: .*never applies/],
      ["jff", jff(move(0, 1, "!a", "a", "R"), "<tapes>2</tapes>"), /one tape only/],
    ]
  ) {
    const { language, program } = await read(format, text);
    assert.match(new VolteError(language.warnings(program)).message, expected);
  }
});
