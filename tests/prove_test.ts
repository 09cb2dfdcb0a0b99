import assert from "node:assert/strict";
import { join } from "node:path";
import { createRegistry, experiment, generatingExtension, load, prove, sweep } from "../mod.ts";
import { statement } from "../plugins/frontends/shared/prove_text.ts";
import { arl, file, folder, refusal, ROOT, SHARED, sharedTest, store, volte } from "./support.ts";

const OURS = file(join(ROOT, "plugins/machines/rtm/interpreter.rl")).text;
const figure5 = () => file(join(SHARED, "paper/fig5.rl")).text;

/** The text with each piece replaced. A piece that it lacks is a mistake in the test. */
function changed(text, ...replacements) {
  for (const [old, replacement] of replacements) {
    assert(text.includes(old), old);
    text = text.replace(old, replacement);
  }
  return text;
}

/** Ours with one more step where a symbol rule applies, or also with its mirror image. */
const withStep = (step, mirrored = "skip") =>
  changed(
    OURS,
    ["clear: from symbol", `$&\n  ${step}`],
    ["  goto written", `  ${mirrored}\n$&`],
  );

function using(text, options = {}) {
  return { "L-int": { use: join(folder({ "int.rl": text }).path, "int.rl"), ...options } };
}

async function proved(config, options) {
  const result = await prove(config, options);
  assert.equal(result.verdict, "proved", result.counterexample ?? result.faults?.[0].message);
  assert(!result.trivial);
  return result;
}

/** The counterexample, which the experiment must confirm from its text. */
async function refuted(config, options = {}, name = "machine.rtm") {
  const { verdict, counterexample: text } = await prove(config, options);
  assert.equal(verdict, "refuted", JSON.stringify(config));
  const [{ equivalent }] = await experiment({ name, text }, config, options);
  assert(!equivalent, text);
  return text;
}

/** Why there is no proof: a line for each fault, which ends with the source from its caret on. */
async function unknown(config, options) {
  // With so few steps, the search for a counterexample soon gives up.
  const { verdict, faults } = await prove(config, { limits: { steps: 5 }, ...options });
  assert.equal(verdict, "unknown");
  const source = (at) => at ? ` | ${at.source.text.slice(at.offset).split("\n")[0]}` : "";
  return faults.map(({ message, at }) => message + source(at)).join("\n");
}

/** Ours with more variables, and with these steps after its entry and before its exit. */
const framed = (first, last = first) =>
  changed(OURS, ["with (", "with (N X Copy "], ["  goto pass", `  ${first}\n$&`], [
    "  exit",
    `  ${last}\n$&`,
  ]);

Deno.test("our interpreters are proved on one to three tapes and counters, with equation (2)", async () => {
  for (const count of [1, 2, 3]) {
    const tapes = await proved({ L: { tapes: count } });
    assert.deepEqual([tapes.kinds.length, tapes.failing, tapes.alternative], [
      1 + 3 ** count,
      [],
      true,
    ]);
    const counters = await proved({ L: "counter" }, { width: count });
    assert.deepEqual([counters.kinds.length, counters.failing], [4 * count, []]);
  }
  const { mirror } = await proved({});
  assert.deepEqual(mirror.filter(([label]) => label === "clear"), [["clear", "write"]]);
  assert.equal((await proved({ L: "counter" })).programs, "machines of 2 counters");
});

sharedTest(
  "Figure 5 is proved, also renamed or commuted on both sides, and fails on STAY",
  async () => {
    assert.deepEqual((await proved(using(figure5()))).failing, ["stay"]);
    const kept = /^(entry|exit|fi|from|else|if|goto|with|nil|BLANK|LEFT|RIGHT)$/;
    const renamed = figure5().replace(
      /[A-Za-z]\w*/g,
      (word) => kept.test(word) ? word : `z${word}`,
    );
    await proved(using(renamed, { layout: "paper" }));
    const test = ["Q = Q1 && S = S1", "Q = Q1 && S1 = S"],
      mirrored = ["Q = Q2 && S = S2", "Q = Q2 && S2 = S"];
    await proved(using(changed(figure5(), test, mirrored)));
    await refuted(using(changed(figure5(), test)));
  },
);

Deno.test("each setting under reasons 1 to 3 is refuted by a machine of at most two rules", async () => {
  for (
    const config of [
      { "L-int": "rtm-lopsided-interpreter" },
      { "L-inv": { order: "keep" } },
      { "L-inv": { order: "sorted" } },
      { "L-inv": "rtm-padding-inverter" },
      { "R-inv": "arl-negating-inverter" },
      { "R-spec": "trivial" },
      { L: { tapes: 2 }, "L-int": { mirror: false } },
    ]
  ) assert.match(await refuted(config), /^start: \d\nfinal: \d\n\n(.*\n){1,2}$/);
  await refuted({ L: "counter", "L-inv": { order: "keep" } }, {}, "machine.rcm");
});

Deno.test("an interpreter that is lopsided only where no sweep looks is refuted", async () => {
  const only = (condition) => using(withStep(`assert(!(${condition}) || S = hd Action)`));
  const rare = only("hd Action = 'RARE");
  assert.equal(
    (await sweep({ states: 3, symbols: 3 }, rare, { check: 0, workers: 1 })).different,
    0,
  );
  assert.match(await refuted(rare), /RARE/);
  assert.match(await refuted(only("tl Action = '4711 && From = 'LEFT")), /4711.* LEFT/);
  assert.match(await refuted(only("From = hd Action && To = 'BLANK")), /BLANK/);
  assert.match(await refuted(only("hd Action = 'RARE && Seen && tl Rules")), /\n\n(.*\n){3}$/);
  const staying = changed(OURS, [
    "put: from shift",
    "$&\n  assert(!(Action = 'STAY) || S) assert(!(Action = 'STAY) || !S_left)",
  ]);
  assert.match(await refuted(using(staying)), /stay/);
  const same = changed(OURS, [
    "  goto pass",
    "  assert(!(Start = Final) || S) assert(!(Start = Final) || !S_left)\n$&",
  ]);
  assert.match(await refuted(using(same)), /start: (\d)\nfinal: \1/);
});

Deno.test("a dynamic variable may answer to another, if the two are declared alike", async () => {
  const copying = (name) => `${name} ^= S ${name} ^= S`,
    text = withStep(copying("A"), copying("B"));
  await proved(using(changed(text, ["with (", "with (A B "])));
  // S_right is an input and S_left is not, so neither can stand for the other.
  const swapped = OURS.replace(
    /take_left:[^]*take_side_done:/,
    (part) => part.replace(/S_(left|right)/g, (_, side) => side === "left" ? "S_right" : "S_left"),
  );
  await refuted(using(swapped));
});

Deno.test("tests that decide nothing count only where they may fail", async () => {
  const idle = (test) =>
    using(changed(OURS, ["  goto written", `  if ${test} goto written else written`]));
  await proved(idle("S = From"));
  await refuted(idle("hd S_right"));
});

Deno.test("sides that part are proved only if neither goes on to the exit", async () => {
  const dying = (step) =>
    using(withStep(`${step} assert(!(hd Action = 'RARE))`, "assert(!(tl Action = 'RARE))"));
  await refuted(dying("assert(S)"));
  const never = await prove(using(changed(OURS, ["  goto pass", "  assert(S) assert('nil)\n$&"])));
  assert.deepEqual([never.verdict, never.trivial], ["trivial", true]);
});

Deno.test("what the argument does not cover is never proved", async () => {
  assert.match(await unknown({ "R-spec": { bta: "pointwise" } }, { limits: {} }), /uniform/);
  assert.match(await unknown({ "R-spec": { optimize: true } }, { limits: {} }), /optimizer/);
  assert.match(await unknown({}, { maxCases: 20 }), /limit of 20 cases/);
  assert.match(await unknown({}, { maxCases: NaN }), /limit/);
  assert.match(await unknown({ L: { tapes: 16 } }), /kinds of rule/);
  const lifting = changed(OURS, ["  goto pass", "  (Start . S) <- (Start . S)\n$&"], [
    "stop: from passed",
    "$&\n  (Final . S) <- (Final . S)",
  ]);
  await refuted(using(lifting), { limits: { steps: 1e5 } });
  const marking = changed(OURS, ["put_right: from put_side", "$&\n  Start ^= 'RARE"], [
    "else take_right_cell\n  goto",
    "else take_right_cell\n  Final ^= 'RARE\n  goto",
  ]);
  assert.match(await unknown(using(marking)), /ends here with another (Start|Final) /);
});

Deno.test("an interpreter that keeps an index, or rotates or marks its rules, is told just that", async () => {
  const scanning = (text, forth, back) =>
    using(
      changed(text, ["  if Rules goto", `  ${forth}\n$&`], ["  if Seen goto", `  ${back}\n$&`]),
    );
  assert.equal(
    await unknown(scanning(framed("N ^= '0"), "N += '1", "N -= '1")),
    "int keeps an index or a count in N here | N += '1",
  );
  assert.equal(
    await unknown(scanning(framed("skip"), "N <- ('nil . N)", "('nil . N) <- N")),
    "int keeps an index or a count in N here | N <- ('nil . N)",
  );
  const marking = OURS.replaceAll("(Rule . Seen)", "((Rule . 'done) . Seen)");
  assert.match(await unknown(using(marking)), /^int keeps changed copies .* Seen <- [^\n]*$/);
  const rotating = changed(
    framed("Copy ^= Rules").replace(
      /Seen <- \(Rule \. Seen\)[^]*passed: from rewind/,
      `goto lift
      lift: fi Seen from lifting else next  if Rules goto lifting else append
      lifting: from lift  (X . Rules) <- Rules  Seen <- (X . Seen)  goto lift
      append: from lift  Seen <- (Rule . Seen)
        goto drop
      drop: fi Rules from drop else append  (X . Seen) <- Seen  Rules <- (X . Rules)
        if Seen goto drop else rotated
      rotated: from drop  if Rules = Copy goto passed else scan
      passed: from rotated`,
    ),
    ["fi Seen from next else pass", "fi Rules = Copy from pass else rotated"],
  );
  assert.equal(
    await unknown(using(rotating)),
    "int rotates its list of rules here | Seen <- (Rule . Seen)",
  );
  const test = "assert(Rules = Copy || Seen)";
  const comparing = changed(framed("Copy ^= Rules"), ["fetch: from scan", `$& ${test}`], [
    "  goto next",
    `  ${test}\n$&`,
  ]);
  assert.match(await unknown(using(comparing)), /^int compares whole lists .* assert\(Rules = /);
});

Deno.test("what may be so in a case is told as a doubt, at the line that it concerns", async () => {
  const doubt = async (text) =>
    (await unknown(using(text))).replace(/^the proof could not rule out that /, "? ");
  assert.equal(
    await doubt(changed(OURS, ["start: entry", "$& assert(tl Rules)"])),
    "? int⁻¹ fails here on a machine on which int goes on | assert(tl Rules)",
  );
  assert.equal(
    await doubt(withStep("assert(From + '1)", "assert(To + '1)")),
    "? int does arithmetic on a state or a symbol here | assert(From + '1)",
  );
  assert.match(await doubt(framed("N ^= '20 + '22")), /^\? N, .* keeps growing.* N \^= '20/);
});

Deno.test("an asymmetry behind one of the prover's bounds is never proved", async () => {
  const lopsided = (condition) => `assert(!(${condition}) || S = 'BLANK)`;
  const looping = changed(framed("goto loop", "skip"), [
    "goto loop\n  goto pass",
    `N ^= '0 goto loop
    loop: fi N = '0 from start else loop  N += '1  if N = '6000 goto done else loop
    done: from loop  N ^= '6000  assert(S) goto pass`,
  ], ["from start else passed", "from done else passed"]);
  const doubling = "N ^= (Start . Start) X ^= (N . N . N . N . N . N . N . N)";
  const large = `Copy ^= (${Array(70).fill("X").join(" . ")})`;
  const undone = `${large} X ^= (N . N . N . N . N . N . N . N) N ^= (Start . Start)`;
  const constant = `'(${"x ".repeat(1001)})`;
  for (
    const text of [
      looping,
      framed(`${doubling} ${large} ${lopsided("Copy")} ${undone}`, "skip"),
      framed(lopsided(`${constant} = ${constant}`), "skip"),
      framed(lopsided("Start > '1000"), "skip"),
      framed(`assert(${"tl ".repeat(40)}Rules) ${lopsided("Rules")}`, "skip"),
    ]
  ) {
    const { verdict } = await prove(using(text), { limits: { steps: 1e4 } });
    assert(["unknown", "refuted"].includes(verdict), `${verdict}: ${text}`);
  }
});

/** Ours with a constant of so many pairs, and 8 × `count` copies of any rule between two others. */
function copying(count, pairs) {
  const eight = `Eight ^= Seen && tl Rules && (${Array(8).fill("hd Rules").join(" . ")})`;
  const all = `Copies ^= Eight && (Seen . Rules . ${Array(count).fill("Eight").join(" . ")})`;
  return changed(
    OURS,
    ["with (", "with (Eight Copies "],
    ["start: entry", `$& assert('(${"x ".repeat(pairs)}))`],
    ["scan: fi Seen from next else pass", `$& ${eight} ${all}`],
    ["from restore else scan", `$& ${all} ${eight}`],
  );
}

Deno.test("where the growth rule fires there is no proof, however large the constants", async () => {
  const inc = await load("inc"), machine = store(inc.language.print(inc.program, "spec"));
  const given = ["Start", "Final", "Rules"], outcomes = new Set();
  // A copy of a rule has no pair while the rule is unknown, and three once it is a symbol rule.
  for (const [count, pairs] of [[1, 50], [4, 50], [28, 1000], [40, 1000]]) {
    const text = copying(count, pairs);
    const specialize = await generatingExtension(await arl(text), given, { growth: 1 });
    const { notes } = specialize(new Map(given.map((name) => [name, machine.get(name)])));
    const fires = notes.some(({ message }) => /made dynamic/.test(message));
    const { verdict } = await prove({ ...using(text), "R-spec": { growth: 1 } });
    assert.equal(verdict === "proved", !fires, `${count} times eight copies, ${pairs} pairs`);
    outcomes.add(fires);
  }
  assert.equal(outcomes.size, 2);
});

Deno.test("a proof that 0.2.0 saved still checks", async () => {
  const { code, out } = await volte(["prove", "--check", "tests/released/proofs/counter.json"]);
  assert.equal(code, 0, out);
});

Deno.test("a name that the encoding refuses is left out of the claim", async () => {
  const flat = changed(
    OURS.replaceAll("Final", "End").replaceAll("tl (tl (hd Rules))", "tl (tl (tl (hd Rules)))")
      .replaceAll("(Action . To)", "(Read . (Action . To))").replaceAll("hd Action", "Read")
      .replaceAll("tl Action", "Action").replace(/Action = 'LEFT \|\| .* 'STAY/g, "Read = 'SLASH"),
    ["with (", "with (Read "],
  );
  assert.deepEqual((await proved(using(flat))).excluded, ["SLASH"]);
});

Deno.test("an inverter is held to what it declares, and one that declares nothing is not proved", async () => {
  const registry = await createRegistry(), real = await registry.create("inverter", "rtm-inverter");
  const add = (name, made) =>
    registry.register({ kind: "inverter", name, summary: "", language: "rtm", create: () => made });
  const lying = (when) => ({
    inversion: real.inversion,
    invert(machine) {
      const inverse = real.invert(machine);
      return when(machine) ? { ...inverse, rules: inverse.rules.toReversed() } : inverse;
    },
  });
  add("silent", { invert: real.invert });
  add("honest", lying(() => false));
  add("lying", lying(({ rules }) => rules.length > 5));
  assert.match(await unknown({ "L-inv": "silent" }, { registry }), /silent does not promise/);
  assert.match(
    new Map(statement(await proved({ "L-inv": "honest" }, { registry }))).get("assumes").join(" "),
    /^that the `inversion` of L-inv honest, which Volte only sampled, is true of every machine$/,
  );
  await refuted({ "L-inv": "lying" }, { registry });
  add("late", lying(({ rules }) => rules.length > 200));
  assert.match(await unknown({ "L-inv": "late" }, { registry }), /late does not invert rule by/);
});

Deno.test("a saved proof is rejected without any one case, with one changed or added, or for other plugins", async () => {
  const { cases } = await proved({});
  await proved({}, { check: cases.toReversed() });
  const verdict = async (check, config = {}) => (await prove(config, { check })).verdict;
  for (let i = 0; i < cases.length; i += 7) {
    assert.equal(await verdict(cases.toSpliced(i, 1)), "rejected");
    assert.equal(await verdict(cases.with(i, cases[i].replace("Start=", "Final="))), "rejected");
  }
  assert.equal(await verdict([...cases, "more"]), "rejected");
  assert.equal(await verdict([]), "rejected");
  assert.equal(await verdict(cases, { "L-int": "rtm-lopsided-interpreter" }), "rejected");
});

Deno.test("the command gives each verdict its status, and its object", async () => {
  const json = async (...args) => {
    const { code, out } = await volte(["prove", "--json", ...args]);
    return { code, ...JSON.parse(out) };
  };
  const yes = await json(), no = await json("--set", "L-inv.order=reverse,keep");
  assert.deepEqual([yes.code, yes.verdict, yes.cases], [0, "proved", (await prove()).cases.length]);
  assert.deepEqual([no.code, no.results.map(({ verdict }) => verdict)], [1, ["proved", "refuted"]]);
  assert.match(no.counterexample, /^start: 1/);
  assert.match(no.difference[0].source, /^interpreter\.rl:\d+/);
  const open = await json("--max-cases", "5", "--set", "L=counter");
  assert.deepEqual([open.code, open.verdict], [3, "unknown"]);
  const instead = await volte(open.sweep.replace("100000", "10").split(" ").slice(1));
  assert.equal(instead.code, 0, instead.err);
  assert.match(await refusal(() => prove({}, { width: 2 })), /takes no width/);
});

Deno.test("--out saves only a proof and spares the inputs, and --check finds its configuration", async () => {
  const { volte, read, write, has } = folder({ "int.rl": OURS, "junk.json": "[]" });
  assert.equal((await volte("prove", "--set", "L-int=int.rl", "--out", "proof.json")).code, 0);
  assert.match((await volte("prove", "--check", "proof.json")).out, /^proved[^]*L-int=int\.rl/);
  assert.equal((await volte("prove", "--set", "L-int=int.rl", "--out", "int.rl")).code, 2);
  assert.equal(read("int.rl"), OURS);
  write("int.rl", withStep("assert(S)"));
  const { code, out } = await volte("prove", "--check", "proof.json");
  assert.deepEqual([code, out.split(":")[0]], [1, "rejected"]);
  assert.equal((await volte("prove", "--set", "L-int=int.rl", "--out", "none.json")).code, 1);
  assert(!has("none.json"));
  assert.equal((await volte("prove", "--check", "proof.json", "--set", "R-spec.growth=5")).code, 2);
  assert.match((await volte("prove", "--check", "junk.json")).err, /junk.json is no saved proof/);
});
