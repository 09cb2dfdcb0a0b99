import assert from "node:assert/strict";
import { join } from "node:path";
import {
  defaultLimits,
  difference,
  equal,
  generatingExtension,
  invert,
  list,
  optimize,
  printStore,
} from "../mod.ts";
import { arl, execute, fixture, folder, outputOf, print, refusal, ROOT, store } from "./support.ts";

const body = (steps, declaration = "(x y) -> (x y)") =>
  `${declaration}\nmain: entry\n  ${steps}\n  exit\n`;

Deno.test("a syntax error shows its place, its line, a caret and what to do", async () => {
  assert.equal(
    await refusal(() => arl(body("x += 1"))),
    'test.rl:3:8: error: expected an expression, but found "1"\n    x += 1\n         ^\n  Constants start with a quote: write \'1.',
  );
  assert.match(await refusal(() => arl(body("x += ('1 + )"))), /^test\.rl:3:14:/);
  assert.match(
    await refusal(() => arl("(x) -> (x)\na: entry\n  skip\nb: from a exit")),
    /4:2: [^]*lacks its goto, if or exit/,
  );
  assert.match(await refusal(() => store("x = '(a (b)")), /1:6: error: this list is never closed/);
  assert.match(await refusal(() => store("x = '(a . b c)")), /1:13: error: expected "\)"/);
});

Deno.test("several syntax errors are reported at once, and foreign signs get a hint", async () => {
  const message = await refusal(() => arl(fixture("foreign-signs.rl")));
  assert.deepEqual(
    message.match(/^test\.rl:\d+|ARL has no \S+/gm).join(" ").split("test.rl:").slice(1),
    [
      "3 ARL has no <= ",
      "4 ARL has no % ",
      "5 ARL has no <=> ",
      "6 ARL has no != ",
      "9 ARL has no >=",
    ],
  );
  for (const hint of ["!(a > b)", "a - a / b * b", "(x . y) <- (y . x)", "!(a = b)", "!(a < b)"]) {
    assert(message.includes(hint), hint);
  }
});

Deno.test("a failure behind && or || says that both operands are evaluated", async () => {
  const messageOf = async (step) => {
    const { language, program } = await arl(body(step));
    return language.run(program, store("x = 'nil y = 'nil"), defaultLimits).fault.message;
  };
  assert.match(await messageOf("assert(x && hd x)"), /hd needs a pair, and both operands of &&/);
  assert.match(await messageOf("y ^= !x || x + '1"), /both operands of \|\| are always evaluated/);
  assert.equal(await messageOf("assert(hd x && x)"), "hd needs a pair");
});

Deno.test("the checker reports every fault at once", async () => {
  const { code, err } = await folder({
    "p.rl": fixture("many-faults.rl"),
  }).volte("check", "p.rl");
  assert.equal(code, 2);
  for (
    const fault of [
      "1:1: error: x stands twice among the inputs",
      "t is a temporary",
      "no exit",
      "3:8: error: x stands on both sides",
      "4:8: error: t stands twice in one pattern",
      "4:14: error: z is not declared",
      "5:3: error: a jumps to b, but b does not come from a",
      "7:8: error: there is no block nowhere",
      "8:1: error: c is a second entry",
      "10:1: error: the label b is used twice",
    ]
  ) assert(err.includes(fault), fault);
});

Deno.test("a failure in an inverse or a residual points at the user's line, with the values", async () => {
  const subject = await arl(body("skip\n  y += x"));
  const residual = (await generatingExtension(subject, ["x"]))(store("x = '1")).program;
  for (
    const [program, input] of [[(await invert(subject)).program, "x = '1 y = 'a"], [
      residual,
      "y = 'a",
    ]]
  ) {
    const { fault } = subject.language.run(program, store(input), defaultLimits);
    assert(fault.at.source.text.startsWith("y += x", fault.at.offset));
    assert.match(fault.hint, /y = 'a/);
  }
});

Deno.test("keywords before a quote are read as PEARL reads them, unless they are declared names", async () => {
  assert.equal(
    outputOf(await arl(body("y ^= hd'(a . b)")), "x = 'nil y = 'nil"),
    "x = 'nil\ny = 'a\n",
  );
});

Deno.test("programs print with dotted pairs and parenthesized prefixes, and stores read back", async () => {
  assert.match(
    print(await arl(body("y ^= !!hd tl x = '(a b) . x - ('1 - x)"))),
    /y \^= \(!\(!\(hd \(tl x\)\)\) = '\(a \. \(b \. nil\)\) \. x - \('1 - x\)\)/,
  );
  const text = 'a = \'("nil" "two words" "7" 7 #x if (nil) . 18446744073709551615)\n';
  assert.equal(printStore(store(text)), text);
  assert.equal(printStore(store(printStore(store(text), { dotted: true }))), text);
});

Deno.test("programs that differ in more than names are told apart", async () => {
  const { language, program } = await arl(body("x += y", "(x y) -> (x y) with (t)"));
  const differs = async (...parts) =>
    difference(language, program, (await arl(body(...parts))).program) !== undefined;
  assert.deepEqual(
    [
      await differs("b += a", "(a b) -> (b a) with (c)"),
      await differs("x -= y", "(x y) -> (x y) with (t)"),
      await differs("x += t", "(x y) -> (x y) with (t)"),
      await differs("x += y"),
      await differs("x += y skip", "(x y) -> (x y) with (t)"),
    ],
    [false, true, true, true, true],
  );
});

Deno.test("a million cells parse, run, compare and print, also as dotted pairs", async () => {
  const long = list(Array(1e6).fill("a")),
    text = printStore(new Map([["x", long], ["y", long]]), { dotted: true });
  const { language, program } = await arl(body("y ^= x"));
  const { output } = language.run(program, store(text), defaultLimits);
  assert(output.get("y") === null && equal(output.get("x"), long));
  assert.equal(printStore(output).length, 2e6 + 16);
});

Deno.test("values that share their halves are compared and specialized without unfolding them", async () => {
  const doubling = (v) => `t ^= ${v} ${v} <- (${v} . t) `.repeat(80);
  const subject = await arl(
    body(`${doubling("x")} ${doubling("y")} y ^= x d += '1`, "(x y d) -> (x d) with (t)"),
  );
  assert.equal(
    subject.language.run(subject.program, store("x = 'a y = 'a d = '1"), defaultLimits).outcome,
    "halted",
  );
  assert((await generatingExtension(subject, ["x", "y"]))(store("x = 'a y = 'a")).reachesExit);
});

Deno.test("a program too large for one function runs, is traced, and compiles", async () => {
  const n = 3000;
  const blocks = Array.from(
    { length: n },
    (_, i) => `b${i}: from b${i - 1} x += '${i} goto b${i + 1}`,
  ).slice(1).join("\n");
  const { language, program } = await arl(
    `(x) -> (x) b0: entry ${"x += '1 ".repeat(n)} goto b1\n${blocks}\nb${n}: from b${n - 1} exit`,
  );
  const { output, steps, jumps } = language.run(program, store("x = '0"), defaultLimits),
    x = n + n * (n - 1) / 2;
  assert.deepEqual([output.get("x"), steps, jumps], [x, 2 * n - 1, n]);
  const moments = [];
  language.run(program, store("x = '0"), defaultLimits, (moment) => moments.push(moment));
  assert.deepEqual(
    [moments.length, moments[n].store.get("x"), moments.at(-1).label, moments.at(-1).action],
    [2 * n, n, `b${n - 1}`, `x += '${n - 1}`],
  );
  const { backward } = await import(
    `data:text/javascript,${encodeURIComponent(language.compile(program))}`
  );
  assert.deepEqual(backward({ x }), { x: 0 });
});

Deno.test("a compiled module has no imports, and users' text stays text in it", async () => {
  const atom = '");throw 1;</script>/*save*/${x}\u2028`';
  const here = folder({
    "p.rl": body(`constructor ^= '(${JSON.stringify(atom)} big)`, "(m) -> (m constructor)"),
  });
  assert.equal((await here.volte("compile", "p.rl", "-o", "p.js")).code, 0);
  assert.doesNotMatch(here.read("p.js"), /\bimport\b|<\/script/);
  const { forward, unlist } = await import(`file://${here.path}/p.js`);
  assert.deepEqual(unlist(forward({ m: 1 }).constructor).items, [atom, "big"]);
  assert.throws(() => forward({}), /the input m is missing/);
  for (const input of [{ m: -1 }, { m: [1] }, { m: 5n }, { m: 1, typo: 1 }]) {
    assert.throws(() => forward(input), TypeError);
  }
});

Deno.test("each limit ends in a message that names its flag, and exit 3", async () => {
  const here = folder({
    "deep.rl": body(`y ^= ${"(".repeat(1001)}x${")".repeat(1001)}`),
    "long.rl": body(`y ^= x${" + x".repeat(1001)}`),
    "deep.spec": `x = '${"(".repeat(1001)}${")".repeat(1001)}`,
    "big.rl": body(`skip // ${"x".repeat(2 ** 20)}`),
    "grow.rl": fixture("growing-list.rl"),
    "forks.rl": fixture("forks.rl"),
    "n.spec": "n = '1000000000 x = 'nil",
    "few.spec": "n = '100",
  });
  for (
    const [flag, ...args] of [
      ["nesting", "check", "deep.rl"],
      ["nesting", "check", "long.rl"],
      ["nesting", "check", "deep.spec"],
      ["file", "check", "big.rl", "--max-file", "1"],
      ["steps", "run", "grow.rl", "n.spec", "--max-steps", "1000"],
      ["steps", "specialize", "grow.rl", "n.spec", "--max-steps", "1000"],
      ["memory", "run", "grow.rl", "n.spec", "--max-memory", "100"],
      ["blocks", "specialize", "forks.rl", "few.spec", "--max-blocks", "100"],
    ]
  ) {
    const { code, err } = await here.volte(...args);
    assert.deepEqual([code, err.includes(`--max-${flag}`)], [3, true], `${args}: ${err}`);
  }
  assert.equal((await here.volte("normalize", "long.rl", "--max-nesting", "1001")).code, 0);
  here.write("abyss.rl", body(`y ^= ${"!".repeat(1e5)}x`));
  assert.equal((await here.volte("check", "abyss.rl", "--max-nesting", "1e6")).code, 3);
});

Deno.test("the optimizer cancels steps only where they cannot fail", async () => {
  const optimized = async (...parts) =>
    print(await optimize(await arl(body(...parts)))).match(/entry\n([^]*) {2}exit/)[1].replace(
      /\s+/g,
      " ",
    ).trim();
  assert.equal(await optimized("x ^= 'a x ^= 'a"), "x ^= 'a x ^= 'a");
  assert.equal(await optimized("(x . y) <- (y . x) (x . y) <- (y . x)"), "");
  assert.equal(await optimized("t ^= x y += '1 t ^= x", "(x y) -> (x y) with (t)"), "y += '1");
  assert.equal(await optimized("assert(x < y) x += y assert(y) x -= y"), "assert(x < y)");
  assert.equal(await optimized("t ^= '2 x += t * '3 t ^= '2", "(x) -> (x) with (t)"), "x += '6");
});

Deno.test("the optimizer keeps a check that stands before a loop, so that a failure does not become an endless run", async () => {
  const subject = await arl(fixture("check-before-loop.rl"));
  assert.equal(outputOf(await optimize(subject), "t = 'a n = '0", { steps: 1000 }), "failed");
});

Deno.test("a very wide expression and a very long atom are no deep input", async () => {
  const sum = (depth) => depth === 0 ? "x" : `(${sum(depth - 1)} + ${sum(depth - 1)})`;
  assert.equal(
    outputOf(await arl(body(`y ^= ${sum(17)}`)), "x = '1 y = 'nil"),
    `x = '1\ny = '${2 ** 17}\n`,
  );
  assert.equal(store(`x = '"${"a ".repeat(6e6)}"`).get("x").length, 12e6);
});

Deno.test("the optimizer stops at the memory limit", async () => {
  const blocks = Array.from(
    { length: 30_000 },
    (_, i) =>
      `b${i + 1}: fi d < e from b${i} else b${i + 1} (d . e) <- (e . d) d ^= tl e
        if d goto b${i + 2} else b${i + 1}`,
  ).join("\n");
  const temporaries = Array.from({ length: 90 }, (_, i) => `t${i}`).join(" ");
  const here = folder({
    "p.rl":
      `(d e) -> (d e) with (${temporaries}) b0: entry goto b1\n${blocks}\nb30001: from b30000 exit`,
  });
  assert.equal((await here.volte("check", "p.rl", "--max-memory", "100")).code, 0);
  assert.match(
    (await here.volte("optimize", "p.rl", "--max-memory", "100")).err,
    /limit of 100 MB/,
  );
});

Deno.test("garbage does not count against the memory limit", async () => {
  const script = `import { defaultLimits, load } from ${JSON.stringify(join(ROOT, "mod.ts"))};
    const { language, program } = await load({ name: "p.rl", text: ${
    JSON.stringify(fixture("count-up.rl"))
  } });
    Array.from({ length: 4e6 }, () => ({ litter: 1 }));
    console.log(language.run(program, new Map(), { ...defaultLimits, memory: 60 }).outcome);`;
  assert.equal(
    (await execute(Deno.execPath(), ["run", "-R", "-"], { input: script })).out,
    "halted\n",
  );
});
