import assert from "node:assert/strict";
import {
  createRegistry,
  defaultLimits,
  experiment,
  generatingExtension,
  invert,
  load,
  prove,
} from "../mod.ts";
import { lower } from "../plugins/arl/structured/mod.ts";
import { formatFault } from "../plugins/kit/mod.ts";
import { example, folder, outputOf, print, refusal, store } from "./support.ts";

const sarl = (text) => load({ name: "t.sarl", text });
/** A program whose main starts on line 3. */
const main = (rest) => sarl(`(x y) -> (x y)\nprocedure main()\n${rest}`);
const run = ({ language, program }, input, limits, trace) =>
  language.run(program, store(input), { ...defaultLimits, ...limits }, trace);
const cost = ({ steps, jumps }) => steps + 2 * jumps;
const lines = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join("\n");
const registry = await createRegistry();
const interpreter = await registry.get("interpreter", "rtm-structured-interpreter").source();

Deno.test("the usual mistakes are named, with their places", async () => {
  for (
    const [text, message] of [
      ["call f()", /3:1: error: there is no procedure f/],
      ["call f(x) procedure f(a, b)", /3:1: error: f takes 2 arguments, but is given 1/],
      ["call f(x, x) procedure f(a, b)", /3:11: error: x is passed twice/],
      [
        "call f(x) procedure f(a) call g() procedure g() x += y",
        /3:8: error: x is passed to f, which/,
      ],
      ["local a = '0\ndelocal b = '0", /4:9: error: this delocal names b, but its local names a/],
      ["local a = '0 delocal a = a", /3:26: error: a stands in its own value/],
      ["local a = '0 delocal a = '0\na += x", /4:1: error: a is not declared/],
      ["match x case ('a A)\ncase ('a . B) end", /4:1: error: two cases have the key 'a/],
      ["match x case 'a case 'b\nyield 'a end", /4:1: error: two cases yield the key 'a/],
      ["match x case A case 'b end", /3:9: error: this pattern has no key/],
      ["match x case (A A) end", /3:17: error: A stands twice in one pattern/],
      ["if x then\n  if y then\n    skip\nfi x", /4:3: error: this if has no fi[^]*before line 6/],
      ["if x then skip fi\nx += y", /3:16: error: a test must follow this word/],
      ["from x do skip\nprocedure f()", /3:1: error: this from has no until/],
      ["procedure main()", /3:1: error: the procedure main is defined twice/],
      ["f(x)", /3:2: error[^]*write call f/],
    ]
  ) assert.match(await refusal(() => main(text)), message);
  assert.match(await refusal(() => sarl("() -> () procedure f()")), /no procedure main/);
  await load({ name: "t.rl", text: "(call end) -> (call end) match: entry call += end exit" });
});

Deno.test("nesting ends at its limit, and is usable up to there", async () => {
  const nested = (depth) => `${"if x then ".repeat(depth)} y += x ${"fi x ".repeat(depth)}`;
  const deep = await main(nested(1000));
  assert.equal(
    outputOf(await sarl(print(await invert(deep))), "x = '1 y = '3"),
    "x = '1\ny = '2\n",
  );
  await refusal(() => main(nested(1001)), "limit");
  await refusal(() => main(`x <- (${"'a ".repeat(1001)})`), "limit");
});

Deno.test("a failure speaks of the source, in the direction in which it was running", async () => {
  const IF = "if a = '1 then a += '1\nfi a = '3", LOOP = "from a = '0 loop skip\nuntil a = '1";
  const MATCH = "match y\ncase ('a N)\nyield ('b N) end";
  for (
    const [word, body, message] of [
      ["call", IF, "5:1: error: the test after fi is false, but control came through then"],
      [
        "uncall",
        IF,
        "4:1: error: running backward, the test after if is true, but control came through else",
      ],
      ["call", LOOP, "4:1: error: the test after from must be true when the loop is entered"],
      [
        "uncall",
        "from a = '0 loop skip\nuntil a",
        "5:1: error: running backward, the test after until must be false when",
      ],
      ["call", "local t = 'nil\ndelocal t = a", "5:1: error: t must end as '1, but is 'nil"],
      [
        "uncall",
        "local t = 'nil\ndelocal t = a",
        "4:1: error: running backward, t must end as 'nil, but is '1",
      ],
      [
        "call",
        "call g(a + '1) procedure g(b) b += '1",
        "4:1: error: the argument a + '1 must come back unchanged",
      ],
      ["call", MATCH, "5:1: error: y does not fit this pattern"],
      ["uncall", MATCH, "4:7: error: running backward, no yield applies to y"],
      [
        "call",
        "match y case (K N M)\nyield (K N) end",
        "5:1: error: M must be nil at the end of its case",
      ],
      ["uncall", "a += y", "4:1: error: running backward, - needs numbers"],
    ]
  ) {
    const subject = await main(`${word} f(x) procedure f(a)\n${body}`);
    const text = formatFault(run(subject, "x = '1 y = '(a 2 3)").fault);
    assert(text.startsWith(`t.sarl:${message}`), text);
    assert(text.endsWith(`in f, ${word}ed at t.sarl:3:1`), text);
    // To run the other word backward is the same.
    const other = await invert(
      await main(`${word === "call" ? "uncall" : "call"} f(x) procedure f(a)\n${body}`),
    );
    assert.equal(formatFault(run(other, "x = '1 y = '(a 2 3)").fault), text);
  }
});

Deno.test("recursion goes a million calls deep, and a failure there shows both ends of its calls", async () => {
  const subject = await main(`call f(x)
    procedure f(k) if k > '0 then
      call f(k - '1) else y += '1 fi k > '0`);
  assert.equal(outputOf(subject, "x = '1000000 y = '0"), "x = '1000000\ny = '1\n");
  assert.match(
    formatFault(run(subject, "x = '1000 y = 'a").fault),
    /in f, called at t.sarl:5:7\n {2}… 991 more calls …\n[^]*in f, called at t.sarl:3:1$/,
  );
});

Deno.test("inlining neither blows up nor runs out of stack", async () => {
  const calling = (count, times) =>
    main(
      `call p0(x)\n${
        lines(count, (i) => `procedure p${i}(a) ${`call p${i + 1}(a) `.repeat(times)}`)
      }
      procedure p${count}(a) a += '1`,
    );
  assert(lower((await calling(30, 2)).program).blocks.length < 300);
  assert.equal(outputOf(await calling(14, 2), "x = '0 y = '0"), "x = '16384\ny = '0\n");
  assert.equal(lower((await calling(10_000, 1)).program).blocks.length, 1);
});

Deno.test("three examples cost what they cost in blocks", async () => {
  for (
    const [name, input] of [
      ["fibonacci", example("fibonacci.spec").text],
      ["cipher", example("cipher-key.spec").text + example("cipher-text.spec").text],
      ["polynomial", `${example("polynomial.spec").text} x = '3 y = '0`],
    ]
  ) {
    const [ours, blocks] = await Promise.all(
      ["sarl", "rl"].map(async (format) => run(await load(example(`${name}.${format}`)), input)),
    );
    assert.deepEqual([ours.outcome, ours.output, cost(ours)], [
      "halted",
      blocks.output,
      cost(blocks),
    ]);
  }
});

Deno.test("static and dynamic values stay apart, in one procedure and on the stacks", async () => {
  const subject = await main(`call twice(y) call walk(x)
    procedure twice(a) a += '1 a += '1
    procedure walk(t) match t case 'nil case (n . rest)
      call twice(n) local d = y + n call walk(rest) delocal d = y + n uncall twice(n) end`);
  const residual = (await generatingExtension(subject, ["x"]))(store("x = '(5 7)"));
  assert.deepEqual([residual.program.blocks.length, [...residual.staticOutput.keys()]], [1, ["x"]]);
});

Deno.test("the inverse keeps comments and lists, and the canonical form forgets names and order", async () => {
  const text = `// About it.
(x) -> (y) with (z')

procedure main()
  // First.
  if x = '("//" b) then  // beside
    y <- (x 'a . z')
  fi y
  // Second.
  match y
  // A case.
  case ('up N) yield ('down N)
  case ('down N) yield ('up N)
  end
`;
  const subject = await sarl(text), inverse = print(await invert(subject));
  assert.equal(print(subject), text);
  assert.match(
    inverse,
    /Second.\n {2}match y\n {2}.. A case.\n {2}case \('down[^]*First.\n {2}if y then/,
  );
  assert.equal(print(await invert(await sarl(inverse))), text);
  const [a, b, c] = await Promise.all([
    "call f(x) call g() procedure f(t) match t case 'a case (A . B) end procedure g()",
    "call h(y) call i() procedure i() procedure h(u) match u case 'a case (B . A) end",
    "call f(x) call g() procedure f(t) match t case 'a\ncase (A . B) yield (B . A) end procedure g()",
  ].map(main));
  assert.equal(a.language.difference(a.program, b.program), undefined);
  const [, { lines, line, at }] = a.language.difference(a.program, c.program);
  assert.deepEqual([lines[line].trim(), at.source.text[at.offset - 1]], [
    "case (A . B) yield (B . A)",
    "\n",
  ]);
});

Deno.test("a trace shows statements, calls and returns", async () => {
  const subject = await main(`call f(x) uncall r(y) procedure f(a) a += '1
    procedure r(l) match l case 'nil case (h . t) call r(t) end`);
  const seen = [], tracer = ({ label, action }) => seen.push(`${label}: ${action}`);
  run(subject, "x = '0 y = '(a)", {}, Object.assign(tracer, { control: true }));
  assert.deepEqual(seen.slice(1), [
    "main: call f(x)",
    "f: a += '1",
    "main: return from f",
    "main: uncall r(y)",
    "r⁻¹: case (h . t)",
    "r⁻¹: uncall r(t)",
    "r⁻¹: case 'nil",
    "r⁻¹: yield 'nil",
    "r⁻¹: return from r",
    "r⁻¹: yield (h . t)",
    "main: return from r",
  ]);
});

Deno.test("the structured interpreter is proved, and leaves the default one's residual", async () => {
  assert.equal((await prove({ "L-int": "rtm-structured-interpreter" })).verdict, "proved");
  const [ours, usual] = await experiment("inc", {
    "L-int": ["rtm-structured-interpreter", "rtm-interpreter"],
  });
  assert.equal(ours.finding, "equivalent");
  const { language } = await load(example("fibonacci.rl"));
  assert.equal(language.difference(ours.inversion.program, usual.inversion.program), undefined);
  assert.equal(language.print(ours.inversion.program), language.print(usual.inversion.program));
});

Deno.test("differences, refutations, notes and annotations point into the source", async () => {
  const { volte } = folder({
    "lopsided.sarl": interpreter.text.replace(
      "uncall put(Ahead)",
      "call put(Ahead) uncall put(Ahead) $&",
    ),
    "tree.sarl": example("tree.sarl").text,
    "bad.spec": "tree = '(node (leaf 1) (twig 2))",
  });
  const [refuted, residual, marked] = await Promise.all([
    volte("prove", "--set", "L-int=lopsided.sarl"),
    volte("specialize", "tree.sarl", "bad.spec"),
    volte("annotate", "tree.sarl", "bad.spec"),
  ]);
  assert.match(
    refuted.out,
    /^refuted[^]*Left: {2}from lopsided.sarl:\d+:\d+: .*\n +in put, called at lopsided/,
  );
  assert.match(refuted.out, /Right: from lopsided.sarl:[^]*in shift, uncalled at lopsided/);
  assert.match(
    residual.err,
    /no case applies to t[^]*called at tree.sarl:13:5\n.*called at tree.sarl:5:3/,
  );
  assert.match(marked.out, /case \[\('leaf n\)\]\n +sum \+= \[n\]\n[^]*call walk\(\[left\]\)/);
});
