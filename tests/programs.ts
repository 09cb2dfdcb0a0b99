/** Makes well-formed ARL programs from a series of choices. Most steps are well typed, so that many runs halt. */
const NUMBERS = [
  "0",
  "1",
  "2",
  "3",
  "1",
  "2",
  "5",
  "9007199254740991",
  "9007199254740992",
  "18446744073709551615",
  "4294967296",
];
const VALUES = ["nil", "a", "nil", "b", "true", "0", "1", "(a . nil)", "(a b)", "((1 . a) . 2)"];
const LISTS = ["nil", "(a)", "(a b)", "(nil 1 a)", "(b b a 2)"];
const VARIABLES = ["n", "m", "x", "y", "l", "k", "t", "u"];

export function generate(below) {
  const one = (items) => items[below(items.length)];
  const oneOf = (...makers) => one(makers)();
  const numeric = (not, depth = 0) =>
    depth > 1 || below(3) < 2
      ? one([`'${one(NUMBERS)}`, ...["n", "m"].filter((v) => v !== not)])
      : `(${numeric(not, depth + 1)} ${one([..."+-*/"])} ${numeric(not, depth + 1)})`;
  const any = (not, depth = 0) => {
    const leaf = () => below(3) === 0 ? `'${one(VALUES)}` : one(VARIABLES.filter((v) => v !== not));
    const inner = () => any(not, depth + 1);
    if (depth > 2) return leaf();
    return oneOf(
      leaf,
      leaf,
      leaf,
      leaf,
      () => `(${leaf()} = '${one(VALUES)})`,
      () => `(${inner()} ${one(["&&", "||", "&&", "||", "=", ".", "^"])} ${inner()})`,
      () => `(${inner()} ${one(["&&", "||"])} ${inner()})`,
      () => `(${numeric(not)} ${one([..."<>="])} ${numeric(not)})`,
      () => `!${inner()}`,
      () => below(3) === 0 ? `${one(["hd", "tl"])} ${inner()}` : numeric(not),
    );
  };
  const pattern = (names) => {
    if (names.length === 0) return `'${one(["nil", "a", "1"])}`;
    if (names.length === 1 && below(8) < 7) return names[0];
    const cut = names.length === 1 ? below(2) : 1 + below(names.length - 1);
    return `(${pattern(names.slice(0, cut))} . ${pattern(names.slice(cut))})`;
  };
  const some = (count) => {
    const pool = [...VARIABLES];
    return Array.from({ length: count }, () => pool.splice(below(pool.length), 1)[0]);
  };

  const blocks = [], edges = [];
  const start = (
    test,
  ) => (blocks.push({ label: `b${blocks.length}`, fi: test, from: [], steps: [], jump: [] }),
    blocks.at(-1));
  const connect = (a, leaves, b, arrives) => edges.push({ a, leaves, b, arrives });
  let here = start();
  const add = (...steps) => here.steps.push(...steps);
  const diamond = (test, fi, depth) => {
    const top = here;
    top.if = test;
    const arms = [0, 1].map((arm) => (connect(top, arm, here = start(), 0), body(depth + 1), here));
    here = start(fi);
    arms.forEach((arm, i) => connect(arm, 0, here, i));
  };
  const loop = (fi, test, inside) => {
    const head = start(fi);
    connect(here, 0, head, 0);
    head.if = test;
    connect(head, 1, here = start(), 0);
    inside();
    connect(here, 0, head, 1);
    connect(head, 0, here = start(), 0);
  };
  const statement = (depth) => {
    const [v, w] = some(2),
      number = one(["n", "m"]),
      temporary = one(["t", "u"]),
      test = any(),
      around = (open, close = open) => (add(open), body(depth + 1), add(close));
    oneOf(
      () => add(`${number} ${one(["+=", "-="])} ${numeric(number)}`),
      () => add(`${number} ${one(["+=", "-="])} ${numeric(number)}`),
      () => add(`${one(["x", "y"])} ^= '${one(["a", "a", "b", "nil"])}`),
      () => add(`${v} ^= ${any(v)}`),
      () =>
        add(
          one([
            "(x . y) <- (y . x)",
            "(n . m) <- (m . n)",
            "l <- (x . l)",
            "(x . l) <- l",
            "k <- (y . k)",
            `(${v} . ${w}) <- (${w} . ${v})`,
            "skip",
          ]),
        ),
      () =>
        below(2)
          ? add(`assert(${test})`)
          : add(`${pattern(some(below(4)))} <- ${pattern(some(below(4)))}`),
      ...depth > 2 ? [] : [
        () => around(`${temporary} ^= ${any(temporary)}`),
        () => around(`${temporary} <- (x . n)`, `(x . n) <- ${temporary}`),
        () => diamond(test, test, depth),
        () => diamond(test, test, depth),
        () => diamond(test, any(), depth),
        () => (add(`${temporary} ^= ${any(temporary)}`), diamond(temporary, temporary, depth)),
        () =>
          loop(
            "!k",
            "!l",
            () => (add(`(${temporary} . l) <- l`), body(depth + 2), add(`k <- (${temporary} . k)`)),
          ),
        () => {
          const last = one(["'2", "'3", "m"]);
          add(`${temporary} ^= '0`);
          loop(
            `${temporary} = '0`,
            `${temporary} = ${last}`,
            () => (body(depth + 1), add(`${temporary} += '1`)),
          );
          add(`${temporary} ^= ${last}`);
        },
        () => below(3) === 0 ? loop(test, any(), () => body(depth + 1)) : add("skip"),
        () => {
          const top = here;
          top.if = below(2) ? test : undefined;
          connect(top, 0, here = start(below(2) ? any() : undefined), 0);
        },
      ],
    );
  };
  const body = (depth) => {
    for (let count = depth === 0 ? 1 + below(4) : below(3); count > 0; count--) statement(depth);
  };
  body(0);

  // Crossing two edges keeps a program well formed, and makes it unstructured or leaves islands.
  if (edges.length > 1 && below(6) === 5) {
    const [e, f] = [one(edges), one(edges)];
    const parallel = (x, y) =>
      edges.some((other) => other !== e && other !== f && other.a === x.a && other.b === y.b);
    if (!parallel(e, f) && !parallel(f, e)) {
      [e.b, e.arrives, f.b, f.arrives] = [f.b, f.arrives, e.b, e.arrives];
    }
  }
  for (const { a, leaves, b, arrives } of edges) {
    [a.jump[leaves], b.from[arrives]] = [b.label, a.label];
  }
  const link = (end, conditional, plain, test, [yes, no = yes]) =>
    !yes ? end : test ? `${conditional} ${test} ${plain} ${yes} else ${no}` : `${plain} ${yes}`;
  const texts = blocks.map((b) =>
    [
      `${b.label}: ${link("entry", "fi", "from", b.fi, b.from)}`,
      ...b.steps,
      link("exit", "if", "goto", b.if, b.jump),
    ].join("\n  ")
  );
  const inputs = ["n", "m", "x", "y", "l"],
    outputs = [...inputs, "k", ...below(2) ? ["t", "u"] : []].filter(() => below(30) < 29);
  const declaration = `(${inputs.join(" ")}) -> (${outputs.join(" ")}) with (${
    ["k", "t", "u"].filter((v) => !outputs.includes(v)).join(" ")
  })`;
  const input = () =>
    `n = '${one(NUMBERS)} m = '${one(NUMBERS.slice(0, 8))} x = '${one(VALUES)} y = '${
      one(VALUES.slice(0, 4))
    } l = '${one(LISTS)}`;
  return {
    text: `${declaration}\n${texts.join("\n")}\n`,
    shuffled: `${declaration}\n${
      texts.toReversed().join("\n").replace(/\bb(\d+)/g, (_, n) => `other${999 - n}`)
    }\n`,
    inputs: Array.from({ length: 6 }, input),
    given: inputs.filter(() => below(2)),
    forced: VARIABLES.filter(() => below(12) === 11),
  };
}
