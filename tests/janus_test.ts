import assert from "node:assert/strict";
import { join } from "node:path";
import { defaultLimits, load } from "../mod.ts";
import { narrow } from "../plugins/kit/mod.ts";
import { ending, janus, runJanus } from "./janus.ts";
import {
  example,
  file,
  folder,
  json,
  refusal,
  ROOT,
  SHARED,
  sharedTest,
  VOLTE,
  volte,
} from "./support.ts";

sharedTest("published Janus programs end as they do in their own interpreters", async () => {
  const cases = JSON.parse(Deno.readTextFileSync(join(SHARED, "janus/expected.json")));
  assert(cases.length > 60);
  for (const { file: name, procedure = "main", stdout, fails } of cases) {
    const { outcome, fault, text } = await ending(file(join(SHARED, "janus", name)), { procedure });
    if (fails) assert(["failed", "refused"].includes(outcome) && fault.at, name);
    else assert.equal(text, stdout, `${name}: ${fault?.message}`);
  }
});

const main = (body, procedures = "") => `${procedures}\nprocedure main()\n${body}`;
const end = (text, options, limits) => ending({ name: "p.ja", text }, options, limits);
const line = (text) => text.trimEnd().replaceAll("\n", "; ");

/** Each case is a program, what it must print, and its options. */
async function prints(cases) {
  for (const [text, wanted, options] of cases) {
    const { fault, text: printed } = await end(text, options);
    assert.equal(fault?.message ?? line(printed), wanted, text);
  }
}

/** Each case is a program with `§` where the caret must stand, a cause, and its options. */
async function stops(outcome, cases, limits = {}) {
  for (const [text, cause, options] of cases) {
    const run = await end(text.replace("§", ""), options, limits);
    assert.deepEqual([run.outcome, run.fault?.at.offset], [outcome, text.indexOf("§")], text);
    assert.match(run.fault.message, cause);
  }
}

Deno.test("integers are exact across the edges of 32 and 53 bits, in a loop and outside", async () => {
  const edges = [0n, 1n, 3n, 2n ** 31n, 2n ** 32n, 2n ** 53n]
    .flatMap((n) => [n - 1n, n, -n, 1n - n]);
  const floor = (a, b) => (a - (a % b + b) % b) / b;
  const rightValues = {
    "a + b": (a, b) => a + b,
    "a - b": (a, b) => a - b,
    "a * b": (a, b) => a * b,
    "a & b": (a, b) => a & b,
    "a | b": (a, b) => a | b,
    "a ^ b": (a, b) => a ^ b,
    "a / (b | 1)": (a, b) => floor(a, b | 1n),
    "a % (b | 1)": (a, b) => a - floor(a, b | 1n) * (b | 1n),
    "a << b % 35": (a, b) => a << b - floor(b, 35n) * 35n,
    "a >> b % 35": (a, b) => a >> b - floor(b, 35n) * 35n,
    "(a * b + (a << 9)) % 4294967296": (a, b) => BigInt.asUintN(32, a * b + (a << 9n)),
  };
  for (const [text, right] of Object.entries(rightValues)) {
    const subject = await janus(
      main(`int a int b int x int y x += ${text} iterate int i = 1 to 1 y += ${text} end`),
    );
    for (const [a, b] of edges.flatMap((a) => edges.map((b) => [a, b]))) {
      const { output } = runJanus(subject, `a = ${a} b = ${b}`), wanted = narrow(right(a, b));
      assert.deepEqual([output.get("x"), output.get("y")], [wanted, wanted], `${text}: ${a}, ${b}`);
    }
  }
});

Deno.test("what the manual says of the current dialect", () =>
  prints([
    [
      main("int x = 2 ** 3 ** 2 int y = 1 | 2 & 4 int z = -7 / 2 + 0b11 + 0x10"),
      "x = 64; y = 0; z = 15",
    ],
    [main("int x = 200 int y = 1 << 40", ""), "x = -56; y = 0", { bits: 8 }],
    [main("int x = 1 / 3 iterate int i = 2 by -1 to 0 x += i end"), "x = 1", { prime: 7 }],
    [main("i8 x = -128 i8 y y += x / -1"), "x = -128; y = -128"],
    [
      main("int a[1] = {4} local stack s push(a[0], s) show(s) pop(4, s) delocal stack s"),
      "s = <4]; a[1] = {4}",
    ],
    [
      main("int a[2] = {1, 2} call f(a[0], a[1])", "procedure f(int x, int y) x <=> y"),
      "a[2] = {2, 1}",
    ],
    [main("int a[2][] = {{1}, {2, 3}} a[0] <=> a[1]"), "a[2][2] = {{2, 3}, {1, 0}}"],
    [
      main(String.raw`u8 x = 1 int a[1] printf("%d%%\\n%a\t%%", x, a)`),
      "1%; {0}\t%; a[1] = {0}; x = 1",
    ],
    [main("int end iterate int i = 1 to 2 end += i end"), "end = 3"],
    [main("int x x += 1 constant int c = 2 x += c"), "x = 3"],
    [main("u8 x = 7 int y stack s push(x, s) pop(y, s)"), "s = nil; x = 0; y = 7"],
    [main("int x call f(x, x)", "procedure f(int a, int b) a += 1 b += 2 show(a)"), "a = 3; x = 3"],
    [main("if false then call gone() fi false", "procedure idle() y += 1"), ""],
  ]));

Deno.test("what the manual says of the classic dialect", () =>
  prints([
    ["x y procedure main x += 1 < 2 y += 1 + 1 << 2 | 8 & 8", "x = -1; y = 13"],
    ["x y procedure main x += -1 >> 28 y += 2147483647 + 1", "x = 15; y = -2147483648"],
    ["x y procedure main x += 1073741824 */ 10 y += -1073741824 */ -10", "x = 5; y = -5"],
    [
      "a[2] local a procedure main a += 3 local[0] += 1 a[1] += a[0] a[1] <=> a[1] skip",
      "a[2] = {3, 3}; local = 1",
    ],
  ]));

Deno.test("a failure has its place and its cause", () =>
  stops("failed", [
    [
      main("int a[2] call f(a[0], a[0])", "procedure f(int x, int y) x += §y"),
      /changes x, and also reads it as y/,
    ],
    [
      main("int a[2] call f(a, a[1])", "procedure f(int b[], int i) b[§i] += 1"),
      /index reads the array/,
    ],
    [main("int a[2] int x a[§a[0]] <=> x"), /changes a\[a\[0\]\]/],
    [main("stack s call f(s, s)", "procedure f(stack a, stack b) a <=> §b"), /the same here/],
    [
      main("int a[2] int i call f(a[§i], i)", "procedure f(int x, int y) y += 1"),
      /index i from 0 to 1/,
    ],
    [main("call f(§1)", "procedure f(int x) x += 1"), /x comes back as 2, but the argument 1 is 1/],
    [
      main("int a[2] call f(a[§2])", "procedure f(int x) skip"),
      /index 2 is outside a, whose size is 2/,
    ],
    [main("int a[2] int b[3] a <=> §b"), /size 2 .* size 3/],
    [main("int n local int a[§n] delocal int a[n]"), /at least 1, but is 0/],
    [main("local int a[2] a[1] += 1 delocal §int a[2]"), /end as \{0, 0\}, but it is \{0, 1\}/],
    [main("int x = 1 skip §constant int c = x x += c"), /c must end as 2/],
    [main("§ancilla int x x += 1"), /x must end as 0/],
    [main("int x = 3 §x ^= 4"), /leaves the field of 7/, { prime: 7 }],
    [main("int x = 300 u8 y stack s push(x, s) pop(§y, s)"), /300, which does not fit into u8/],
    [main("int x stack s x += §top(s)"), /s is empty/],
    [main("int x = -1 int y y += 1 §<< x"), /shift by -1/],
    [main("if true then §call gone() fi true"), /no procedure gone/],
    ["a[2] i procedure main a[§a[0]] += 1", /changes a\[a\[0\]\]/],
  ]));

Deno.test("checking refuses what is wrong, without running", () =>
  stops("refused", [
    [main("int x if false then x += §y fi false"), /y is not declared/],
    [main("u8 x int y x += §y"), /y is int, but u8 is needed/],
    [
      main("constant int c call f(§c)", "procedure f(int x) call g(x) procedure g(int y) y += 1"),
      /f may change it/,
    ],
    [main("int x §call f(x, x)", "procedure f(int x) skip"), /takes 1 argument, not 2/],
    [main("u8 a[1] call f(§a)", "procedure f(int a[]) skip"), /array of int .* array of u8/],
    [main("int x u8 y stack s push(x, s) push(y, s) x += §top(s)"), /holds int and u8/],
    [main("int a[§1] = {1, 2}"), /is given 2 items/],
    [main("local int x delocal int x = §x"), /may not read x/],
    [main("int x if x §== 0 then skip fi true"), /no operator ==/],
    [main("call §external f()"), /external calls/],
    ["§#define N 3\nprocedure main() skip", /preprocessor/],
    ["§struct P { int x; }\nprocedure main() skip", /structs/],
    [main("skip §/* open"), /never closed/],
    ["x procedure main x += §4294967296", /32 bits/],
  ]));

Deno.test("checking notes what must fail or wraps, and faults that no run reaches", async () => {
  const { language, program } = await janus(main(
    "int a[2] u8 x x += 300 a[2] += 1 / 0 call f(a, a)",
    "procedure f(int p[], int q[]) p[0] += q[0] procedure idle() y += 1",
  ));
  const causes = [
    /makes p and q the same/,
    /idle would be refused/,
    /counts as 44/,
    /by zero/,
    /outside a/,
  ];
  const notes = language.warnings(program);
  assert.equal(notes.length, causes.length);
  causes.forEach((cause, i) => assert.match(notes[i].message, cause));
});

Deno.test("a failure lists its calls through loops, recursion and long chains", async () => {
  const { fault } = await end(`procedure leaf(int x) assert x = 1
    procedure down(int n)
      if n > 0 then call down(n - 1)
      else iterate int i = 1 to 2 uncall leaf(n) end fi n > 0
    procedure main() call down(1000)`);
  assert.deepEqual(fault.hint.split("\n  ").slice(1), [
    "Here x = 0.",
    "Reached from down, line 4: uncall leaf(n)",
    "Reached from down, line 3: call down(n - 1) (1,000 times)",
    "Reached from main, line 5: call down(1000)",
  ]);
  const chain = Array.from({ length: 300 }, (_, i) => `procedure p${i}() call p${i + 1}()\n`);
  const long = await end(main("call p0()", `${chain.join("")}procedure p300() error("deep")`));
  assert.match(long.fault.hint, /^Reached from p299, [^]*and from 293 more calls\.$/);
});

Deno.test("recursion goes a million calls deep, also through uncall", () =>
  prints([[
    main(
      "int c call a(1000000, c)",
      `procedure a(int n, int c) if n > 0 then c += n uncall b(n - 1, c) fi n > 0
       procedure b(int n, int c) if n > 0 then uncall a(n - 1, c) c -= n fi n > 0`,
    ),
    "c = 500000500000",
  ]]));

Deno.test("endless and huge work ends at a limit, and keeps what was printed", async () => {
  await stops("limit", [
    [main("int n §from n = 0 loop n += 1 until false"), /100,000 steps/],
    [main("call f()", "procedure f() §call f()"), /100,000 steps/],
    [main("§int a[10 ** 12]"), /an array of more than/],
    [main("§u64 a[10 ** 9]"), /2,048 MB/],
    [main("int n §n += 2 ** (2 ** 40)"), /a number of more than/],
    [main("int n §n += 1 << 10 ** 400"), /a number of more than/],
  ], { steps: 1e5 });
  const loud = await end(main("int n from n = 0 loop n += 1 show(n) until false"), {}, {
    file: 0.001,
  });
  assert.deepEqual([loud.fault.limit, loud.printed.slice(0, 12)], ["file", "n = 1\nn = 2\n"]);
});

Deno.test("the limit on steps is exact, and a trace counts the same steps", async () => {
  const subject = await load(example("sort.ja")), { steps } = runJanus(subject), moments = [];
  assert.deepEqual([steps, steps - 1].map((n) => runJanus(subject, "", { steps: n }).outcome), [
    "halted",
    "limit",
  ]);
  subject.language.run(subject.program, new Map(), defaultLimits, (moment) => moments.push(moment));
  assert.deepEqual(moments.map((moment) => moment.steps), [...Array(steps + 1).keys()]);
  const swap = moments.find(({ action }) => action === "a[j - 1] <=> a[j]");
  assert.equal(
    line(subject.language.stores.print(swap.store, {})),
    "a[6] = {-4, 30, 15, 9, 26, 5}; i = 1; j = 1; moves = nil",
  );
});

Deno.test("a store must fit the variables", async () => {
  const subject = await janus("procedure f(u8 x, int a[], i8 m[2][], stack s) push(x, s)", {
    procedure: "f",
  });
  const rest = "a = {1} m = {{1}, {2}}";
  assert.equal(
    line(runJanus(subject, `x = 3, s = <-0, 0x10] ${rest}`).text),
    "a[1] = {1}; m[2][1] = {{1}, {2}}; s = <3, 0, 16]; x = 0",
  );
  for (
    const [text, cause] of [
      [`x = 256 ${rest}`, /from 0 to 255, but is given 256/],
      [`x = 1.5 ${rest}`, /no integer/],
      [`x = {1} ${rest}`, /x must be a number/],
      [`s = {1} ${rest}`, /s must be a stack/],
      [`y = 1 ${rest}`, /y is not an input/],
      [`a = {2} ${rest}`, /given twice/],
      ["a[2] = {1}", /one for a\[1\]/],
      ["a = {1} m = {{1}, {2, 3}}", /differ in length/],
      ["a = {1} m = {{1}}", /declared as m\[2\]\[\]/],
      ["a = {1}", /input m.* has no value/],
    ]
  ) assert.match(await refusal(() => runJanus(subject, text)), cause);
});

Deno.test("a compiled module does what a run does, and holds the user's text only as data", async () => {
  const { language, program } = await janus(
    'procedure constructor(u64 alert, stack s, int a[]) print("</script>`${x}") push(alert, s) a[1] += a[0] ** 40',
    { procedure: "constructor" },
  );
  const text = language.compile(program), printed = [], print = (text) => printed.push(text);
  assert.doesNotMatch(text, /<\/script/);
  assert.doesNotMatch(text.replace(/link\(\{.*?\},\(machine\)/g, ""), /alert|script/);
  const { forward, backward } = await import(
    URL.createObjectURL(new Blob([text], { type: "text/javascript" }))
  );
  const input = { alert: 2n ** 63n, s: [1], a: [3, 0] }, output = forward(input, { print });
  assert.deepEqual(output, { alert: 0, s: [2n ** 63n, 1], a: [3, 3n ** 40n] });
  assert.deepEqual([backward(output, { print }), printed[0]], [input, "</script>`${x}\n"]);
  assert.throws(() => forward({ a: [1] }, { print }), /line 1: the index 1 is outside a/);
  assert.throws(() => forward({ a: [0.5, 1] }), /no exact integer/);
  assert.throws(() => forward(input, { print, maxSteps: 1 }), RangeError);
});

Deno.test("the command line prints, reads, compares and draws Janus", async () => {
  const here = folder({
    "loud.ja": main('int x print("hello") x += 1 assert x = 1'),
    "same.j": 'procedure main() int y = 0 print("hello") skip y += 1 assert (y = 1)',
    "other.ja": main('int x print("hello")\nx += 2 assert x = 1'),
    "five": "x = 5",
  });
  const failed = await here.volte("run", "loud.ja", "five");
  assert.deepEqual([failed.code, failed.out], [1, "hello\n"]);
  assert.equal((await json(here, "run", "loud.ja", "five")).printed, "hello\n");
  assert.equal(
    (await here.volte("run", "loud.ja", "-o", "out")).out + here.read("out"),
    "hello\nx = 1\n",
  );
  assert.equal((await here.volte("run", "loud.ja", "--set", "R.bits=1")).code, 1);
  assert.equal((await here.volte("compare", "loud.ja", "same.j")).code, 0);
  assert.match((await here.volte("compare", "loud.ja", "other.ja")).out, /other\.ja:4/);
  assert.match((await here.volte("graph", "loud.ja")).out, /assert x = 1/);
  const traced = await here.volte(
    "run",
    join(ROOT, "examples/sort.ja"),
    "--trace-variable",
    "distance",
  );
  assert.match(traced.err, /^ +\d+ +insert +local int distance = i - j +distance = 1$/m);
  const unread = await volte(["run", "examples/gray.janus"], { input: "1e3\n" });
  assert.deepEqual([unread.code, /gray\.janus:\d+:3: .* not "1e3"/.test(unread.err)], [2, true]);
});

Deno.test("printed text comes out while the run goes on", async () => {
  const { path } = folder({
    "p.ja": main('int n print("early") from n = 0 loop n += 1 until false'),
  });
  const args = [...VOLTE, "run", "p.ja", "--max-steps", "1e15"];
  await using child = new Deno.Command(Deno.execPath(), { args, cwd: path, stdout: "piped" })
    .spawn();
  for await (const chunk of child.stdout) {
    assert.equal(new TextDecoder().decode(chunk), "early\n");
    break;
  }
});
