/** What the specializer of Janus makes of given programs, and the experiment in Janus. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { createRegistry, experiment, load } from "../mod.ts";
import { janus, runJanus, storeFor } from "./janus.ts";
import { file, folder, ROOT, volte } from "./support.ts";

const registry = await createRegistry();
const example = (name) => file(join(ROOT, "examples", name)).text;

/** The residual as it is read back, which must end as its source does on each of the `inputs`. */
async function residualOf(text, fixed, inputs, { unroll = 1e5, ...options } = {}) {
  const subject = await janus(text, options), store = storeFor(subject, fixed);
  const specializer = await registry.create("specializer", "online", { unroll });
  const made = specializer.generate(subject.program, [...store.keys()])(store);
  const printed = subject.language.print(made.program), residual = await janus(printed, options);
  const runs = inputs.map((input) => {
    const [ours, theirs] = [runJanus(residual, input), runJanus(subject, `${fixed} ${input}`)];
    assert.deepEqual([ours.outcome, ours.printed], [theirs.outcome, theirs.printed], printed);
    const output = ours.fault ? ours.output : new Map([...made.staticOutput, ...ours.output]);
    assert.deepEqual(output, theirs.output, printed);
    return ours;
  });
  return { ...made, text: printed, runs, notes: made.notes.map(({ message }) => message) };
}

function xteaByHand(key) {
  const half = (a, b, secret) =>
    `block[${a}] += (((block[${b}] << 4) ^ (block[${b}] >> 5)) + block[${b}]) ^ ${secret >>> 0}\n`;
  const rounds = Array.from({ length: 32 }, (_, i) => {
    const [before, after] = [i, i + 1].map((n) => Math.imul(n, 0x9E3779B9));
    return half(0, 1, before + key[before & 3]) + half(1, 0, after + key[after >>> 11 & 3]);
  });
  return `procedure encrypt(u32 block[])\n${rounds.join("")}`;
}

const SQUARE = "{{1, 2, 3}, {4, 5, 6}, {7, 8, -9}}";
const BY_HAND = [
  ["xtea.ja", "encrypt", "key = {1, 2, 3, 4}", "block = {5, 6}", xteaByHand([1, 2, 3, 4])],
  [
    "matrix.ja",
    "multiply",
    "n = 3",
    `a = ${SQUARE} b = ${SQUARE} c = ${SQUARE}`,
    "procedure multiply(int a[][], int b[][], int c[][])\n" +
    [0, 1, 2].flatMap((i) =>
      [0, 1, 2].map((j) =>
        `c[${i}][${j}] += ${[0, 1, 2].map((k) => `a[${i}][${k}] * b[${k}][${j}]`).join(" + ")}`
      )
    ).join("\n"),
  ],
  [
    "registers.ja",
    "run",
    `code = {{0, 2, 1}, {0, 2, 2}, {4, 0, 6}, {1, 1, 2}, {3, 1, 2},
      {4, 3, 1}, {2, 4, 1}, {5, 3, 1}, {0, 3, 1}, {5, 0, 6}}`,
    "r = {10, 0, 0, 2, 0}",
    `procedure run(int r[])
      r[2] += 3
      iterate int i = 1 to r[0]
        r[1] += r[2]  r[1] <=> r[2]
        iterate int j = 1 to r[3]  r[4] -= r[1]  end
        r[3] += 1
      end`,
  ],
];

Deno.test("three examples lose all that was static, and are as quick as by hand", async () => {
  for (const [name, procedure, fixed, input, text] of BY_HAND) {
    const made = await residualOf(example(name), fixed, [input], { procedure });
    const hand = runJanus(await janus(text, { procedure }), input);
    assert.deepEqual(made.runs[0].output, hand.output);
    assert(made.runs[0].steps <= hand.steps, made.text);
    assert.doesNotMatch(made.text, /\b(key|sum|n|code|pc|call|if)\b/);
  }
});

const F = { procedure: "f" };

Deno.test("specializing ends where known values never settle, and says what became unknown", async () => {
  const counting = "procedure f(int i, int n) from i = 0 loop i += 1 until i = n";
  assert((await residualOf(counting, "i = 0", ["n = 3"], F)).notes[0].startsWith("i becomes"));
  const endless = await residualOf(counting, "i = 0 n = -1", [], { ...F, unroll: 50 });
  assert.match(endless.notes[0], /stays a loop/);
  const rising = `procedure f(int k, int n, int x)
    if n > 0 then x += k  call f(k + 1, n - 1, x) fi n > 0`;
  const risen = await residualOf(rising, "k = 1", ["n = 0", "n = 40"], F);
  assert.deepEqual(risen.notes, ["k becomes unknown in this recursion"]);
  const falling = await residualOf(rising, "k = 1 n = 5000", ["x = 1"], F);
  assert(falling.text.length < 1000, falling.text);
  const doubling = Array.from(
    { length: 60 },
    (_, i) => `procedure g${i}(int k, int x) call g${i + 1}(k, x) x ^= k call g${i + 1}(k, x)`,
  );
  const huge = `procedure f(int k, int x) call g0(k, x) ${doubling.join("\n")}
    procedure g60(int k, int x) x += k`;
  assert((await residualOf(huge, "k = 1", [], { ...F, unroll: 50 })).text.length < 1e4);
  const squaring = `procedure f(int a, int b) iterate int i = 1 to 99 a += b * b  a <=> b end`;
  assert((await residualOf(squaring, "a = 2 b = 3", [], F)).reachesExit);
});

Deno.test("a recursion keeps a known argument that it leaves unchanged", async () => {
  const text = `procedure f(int k, int n, int x)
    if n > 0 then n -= 1  x += k * n  uncall f(k, n, x)  n += 1 fi n > 0`;
  const made = await residualOf(text, "k = 7", ["n = 0", "n = 5"], F);
  assert.doesNotMatch(made.text, /\bk\b/);
  assert.deepEqual([made.notes, made.staticOutput.get("k")], [[], 7]);
});

Deno.test("failures, types and printing outlast what is left out", async () => {
  const cases = [
    ["f(int k, int x) if x = 0 then x += 1 / k fi x = 0", "k = 0", ["x = 0", "x = 1"]],
    ["f(int k, int x) if x = 0 then assert k = 1 fi x = 0", "k = 0", ["x = 0", "x = 1"]],
    [
      'f(int k, int a[]) call g(k, a[2]) procedure g(int k, int c) print("in")',
      "k = 0",
      ["a = {1}", "a = {1, 2, 3}"],
    ],
    ["f(int a[], int i) a[i] += a[0]", "a = {1, 2}", ["i = 0", "i = 1", "i = 2"]],
    ["f(u8 t[], int i, u8 x) x += t[i]", "t = {7, 200}", ["i = 1 x = 99", "i = 2"]],
    [
      "f(int k, u8 x, stack s) if k = 1 then push(x, s) fi k = 1  x += top(s)",
      "k = 0",
      ["x = 9 s = <250]", "s = nil"],
    ],
    ["f(u8 k, u8 x) if k << x = 0 then show(k, x) fi k << x = 0", "k = 64", ["x = 1", "x = 2"]],
    ["f(int k, stack s) pop(k + size(s), s)", "s = <3, 0]", ["k = 2", "k = 1"]],
    ["f(int n, int x) local int a[n] x += a[0] delocal int a[n]", "n = 0", ["x = 0"]],
  ];
  for (const [text, fixed, inputs] of cases) {
    await residualOf(`procedure ${text}`, fixed, inputs, F);
  }
  const main = "procedure main() int n  stack s  ancilla int t = n  int a[n + size(s)]  t += a[0]";
  await residualOf(main, "n = 1 s = <4]", ["", "a = {1, 2}", "t = 0 a = {1, 0}"]);
  await residualOf(main, "n = 0 s = nil", ["", "a = {0}"]);
  const narrow = "procedure f(int a[], u8 i, int x) a[i] += x";
  await residualOf(narrow, "a = {1, 1, 1, 1, 1, 1}", ["i = 5 x = 1"], { ...F, bits: 3 });
});

Deno.test("a static store is refused where a run would refuse it", async () => {
  const text = "procedure f(u8 x, int a[2][], stack s) skip";
  const faults = {
    "y = 1": /y is not an input/,
    "x = 256": /from 0 to 255/,
    "x = {1}": /must be a number/,
    "s = 1": /must be a stack/,
    "a = {{1}}": /is declared as a\[2\]\[\]/,
    "a = {{1}, {1, 2}}": /rows of a differ/,
  };
  for (const [fixed, fault] of Object.entries(faults)) {
    await assert.rejects(residualOf(text, fixed, [], F), fault);
  }
});

Deno.test("both equations hold in Janus for each built-in machine of one tape", async () => {
  for (const [name, { text }] of Object.entries(registry.get("language", "rtm").examples)) {
    const subject = await load({ name: `${name}.rtm`, text });
    const done = experiment(subject, { R: "janus" }, { registry });
    if (subject.program.tapes > 1) await assert.rejects(done, /is for 1 tape/);
    else assert.equal((await done)[0].finding, "equivalent", name);
  }
});

Deno.test("a sweep, a report and symbols that no rule names work in Janus", async () => {
  const { path, write } = folder();
  const succeeds = async (line, shown) => {
    const { code, out, err } = await volte(line.split("|"), { cwd: path });
    assert.equal(code, 0, out + err);
    assert.match(out, shown);
  };
  await succeeds(
    "sweep|--states|3|--symbols|2|--check|30|--set|R=janus",
    /different +0\n[^]*wrong +0 /,
  );
  await succeeds("report|--set|R=janus|-o|-", /undo_shift/);
  write("idle.rtm", "start: a\nfinal: b\na stay b\ntape: x 7 _ é\n");
  await succeeds("experiment|idle.rtm|--set|R=janus", /agrees/);
});
