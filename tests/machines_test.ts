import assert from "node:assert/strict";
import { createRegistry, difference, experiment, invert, load } from "../mod.ts";
import { folder, outputOf, print, refusal, runOn, seeded } from "./support.ts";

const registry = await createRegistry();
const rtm = (text) => load({ name: "m.rtm", text });
const spec = (text) => load({ name: "m.spec", text });
const builtIn = registry.all("language").flatMap(({ examples = {} }) => Object.keys(examples));

for (
  const [name, options, count] of [["rtm", { tapes: 1 }, 1000], ["rtm", { tapes: 2 }, 100], [
    "rtm",
    { tapes: 4 },
    30,
  ], ["counter", {}, 200]]
) {
  Deno.test(`${count} random machines of ${name} ${JSON.stringify(options)} give equivalent residuals that behave as the simulator does`, async () => {
    const language = await registry.create("language", name, options), below = seeded(count);
    let halting = 0;
    for (let i = 0; i < count; i++) {
      const subject = {
        name,
        languageName: name,
        language,
        program: language.generator.random(8, options.tapes > 1 ? 1 + i % 2 : 3, below),
      };
      assert.deepEqual(language.check(subject.program), []);
      const [result] = await experiment(subject, {}, { limits: { steps: 20_000 } });
      for (const { equivalent, behaviour } of [result, result.alternative]) {
        assert(
          equivalent && behaviour.status !== "wrong",
          `${behaviour.mismatch}\n${print(subject)}`,
        );
      }
      halting += Math.sign(result.behaviour.halting);
    }
    assert(halting > count / 20, `only ${halting} halt on a sample`);
  });
}

Deno.test("every built-in program reads back from each format, and inverts twice to itself", async () => {
  for (const name of builtIn) {
    const subject = await load(name), { language, languageName, program } = subject;
    for (const format of registry.get("language", languageName).formats) {
      const again = await load({ name: `again.${format}`, text: language.print(program, format) });
      assert.equal(difference(language, again.program, program), undefined);
      assert.deepEqual(again.program.samples, program.samples);
    }
    assert.equal(print(await invert(await invert(subject))), print(subject));
    assert.notEqual(difference(language, program, (await invert(subject)).program), undefined);
  }
});

Deno.test("the built-in machines compute what they say", async () => {
  const cases = {
    inc: ["1 1 0 1", "0 0 1 1"],
    dec: ["0 0 0", "1 1 1"],
    flip: ["1 0 0", "0 1 1"],
    gray: ["1 0 1 1 0", "1 1 1 0 1"],
    parity: ["1 0 1 1", "1 0 1 1 1"],
    rotate: ["1 1 0 0", "0 1 1 0"],
    copy: ["1 0", "1 0|1 0"],
  };
  for (const [name, [input, output]] of Object.entries(cases)) {
    assert.equal(runOn(await load(name), [input]).tapes.map((t) => t.join(" ")).join("|"), output);
  }
  assert.equal(outputOf(await load("double"), "x = '21 y = '0"), "x = '0\ny = '42\n");
  assert.equal(outputOf(await load("add"), "x = '3 y = '4 t = '0"), "t = '0\nx = '3\ny = '7\n");
  assert.equal(outputOf(await invert(await load("double")), "x = '0 y = '7"), "stuck");
});

Deno.test("a run is halted, stuck, misplaced or over the limit, with the matching exit status", async () => {
  const here = folder({
    "park.rtm": "start: a\nfinal: b\na right b",
    "away.rtm": "start: a\nfinal: z\na _/1 b\nb right c\nc _/_ b",
  });
  const run = async (...args) => {
    const { code, out } = await here.volte("run", "--json", ...args),
      { outcome, steps, tapes } = JSON.parse(out);
    return [code, outcome, steps, tapes];
  };
  assert.deepEqual(await run("inc", "--tape", "1 1 0 1"), [0, "halted", 13, [[
    "0",
    "0",
    "1",
    "1",
  ]]]);
  assert.deepEqual(await run("inc", "--tape", "0 _ 1 _", "--backward"), [0, "halted", 9, [[
    "1",
    "BLANK",
    "1",
  ]]]);
  assert.deepEqual(await run("inc", "--tape", "1 2"), [1, "stuck", 4, [["0", "2"]]]);
  assert.deepEqual(await run("park.rtm", "--tape", "x"), [1, "misplaced", 1, [["x"]]]);
  assert.deepEqual(await run("away.rtm", "--max-steps", "1000"), [3, "limit", 1000, [["BLANK"]]]);
  assert.equal((await run("inc", "--max-steps", "13"))[0], 0);
  assert.match((await here.volte("run", "inc", "--tape", "1101")).err, /parted by spaces/);
  assert.match((await here.volte("run", "away.rtm", "--max-memory", "100")).err, /limit of 100 MB/);
});

Deno.test("the check names the rules that clash, forwards and backwards", async () => {
  const message = await refusal(() =>
    rtm("start: 1\nfinal: 9\n1 a/b 2\n1 a/c 3\n4 x/b 2\n3 left 9\n3 a/a 5\n9 a/a 1\n")
  );
  assert.match(
    message,
    /m\.rtm:4:1: error: not forward deterministic: the rule 1 a\/c 3 clashes with 1 a\/b 2 \(line 3\)/,
  );
  assert.match(
    message,
    /m\.rtm:5:1: error: not backward deterministic: the rule 4 x\/b 2 clashes with 1 a\/b 2/,
  );
  assert.match(message, /:7:1: .* 3 a\/a 5 clashes with 3 left 9/);
  assert.match(message, /:8:1: .* enters the start state[^]*:8:1: .* leaves the final state/);
  assert.match(
    await refusal(() =>
      load({ name: "m.rcm", text: "start: a\nfinal: z\ncounters: x y\na x=0 b\na y>0 z" })
    ),
    /:5:1: .* clashes with a x=0 b/,
  );
});

Deno.test("a malformed machine is refused with the place and the cause", async () => {
  const head = "start: 1\nfinal: 2\n", bound = "Start = '1 Final = '2\n";
  for (
    const [read, text, expected] of [
      [rtm, head, /1:1: error: the machine has no rule/],
      [rtm, "1 a/b 2", /no start state[^]*no final state/],
      [rtm, `${head}1 up 2`, /3:3: error: "up" is no action/],
      [rtm, `${head}1 a/b`, /3:4: error: this rule lacks/],
      [rtm, `${head}1 nil/b 2`, /3:3: error: nil is neither/],
      [rtm, `${head}1 a/b 3\n3 a/b c/d 2`, /4:1: error: this rule is for 2 tapes/],
      [rtm, `${head}1 a/b 2\ntape: 1, 0`, /4:8: error: unexpected ","/],
      [rtm, "start 1\n# note", /1:1: error: start lacks its colon[^]*2:1: [^]*starts with \/\//],
      [spec, `${bound}Rules = '((1 . (UP . 2)))`, /2:11: error: \(1 UP \. 2\) is no rule/],
      [
        spec,
        `${bound}Rules = '((1 LEFT . 2)) S_right = '(a BLANK)`,
        /2:25: error: S_right ends in a blank/,
      ],
      [
        spec,
        `${bound}Rules = '((1 LEFT . 2)) S_rigth = '(a)`,
        /2:25: error: S_rigth is not an input/,
      ],
      [spec, bound, /lacks Rules/],
    ]
  ) assert.match(await refusal(() => read(text)), expected);
});

Deno.test("any name survives both formats, with every sample", async () => {
  const text =
    'start: "a b"\nfinal: start\n"a b" "/"/"_" "nil"\n"nil" 007/"7" 18446744073709551615\n18446744073709551615 "</b>\\""/# start\ntape: "|" _ é\ntape:\ntape: 7 "7"';
  const machine = await rtm(text),
    asSpec = await spec(machine.language.print(machine.program, "spec"));
  assert.equal(asSpec.language.print(asSpec.program, "rtm"), print(machine));
  assert.deepEqual((await rtm(print(machine))).program.samples, [[["|", "BLANK", "é"]], [[]], [[
    7,
    "7",
  ]]]);
});

Deno.test("each order of the inverter lists the rules as it says", async () => {
  const firstStates = async (order) =>
    (await invert(await load("inc"), { order })).program.rules.map(({ from }) => from).join("");
  assert.deepEqual([
    await firstStates("reverse"),
    await firstStates("keep"),
    await firstStates("sorted"),
  ], ["64542432", "23424546", "22344456"]);
});

Deno.test("a quoted numeral stays apart from the number, and a comment is no sample", async () => {
  const here = folder({
    "id.spec":
      "// tape: lowest bit first, then a blank\nStart = 'a Final = 'b Rules = '((a (BLANK . BLANK) . b))",
  });
  assert.equal((await here.volte("run", "id.spec", "--tape", '"1" 1 "a b"')).out, '"1" 1 "a b"\n');
});

Deno.test("a failed run shows the tape around the head", async () => {
  assert.match(runOn(await load("inc"), ["1 2 1"]).fault.hint, /Near the head: 0 \[2\] 1/);
  assert.match(
    runOn(await load("inc"), [`${"1 ".repeat(300)}2${" 1".repeat(300)}`]).fault.hint,
    /Near the head: …( 0){20} \[2\]( 1){20} …$/,
  );
});

Deno.test("a difference shows the machines' own names, and tells when it is only the order", async () => {
  for (
    const [format, head, rules, other] of [
      ["rtm", "start: s\nfinal: f\n", ["s _/_ go", "go right l", "l a/b f"], "l a/c f"],
      ["rcm", "start: s\nfinal: f\ncounters: x\n", ["s x+ go", "go x+ l", "l x>0 f"], "l x- f"],
      ["tm", "", ["0 a b r go", "go a a r l", "l * c l halt"], "l * c r halt"],
    ]
  ) {
    const read = (lines) => load({ name: `m.${format}`, text: head + lines.join("\n") });
    const { language, program } = await read(rules);
    const against = async (lines) => difference(language, program, (await read(lines)).program);
    const renamed = rules.map((rule) => rule.replace("go", "on"));
    assert.equal(await against(renamed), undefined);
    const [left, right] = await against(renamed.toReversed());
    assert.match(left.summary, /Only the order/);
    assert.match(`${left.lines[left.line]}|${right.lines[right.line]}`, / go\|l /);
    const [changed] = await against(rules.with(2, other));
    assert.equal(changed.summary, undefined);
    assert.equal(changed.at.source.text.slice(changed.at.offset), rules[2]);
  }
  const [a, b] = await Promise.all(["b", "c"].map((f) => rtm(`start: a\nfinal: ${f}\na left b`)));
  assert.deepEqual(
    difference(a.language, a.program, b.program).map(({ lines, line }) => lines[line]),
    ["final: b", "final: c"],
  );
});
