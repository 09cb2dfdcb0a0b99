/**
 * Random structured programs. Their variables hold numbers or trees, and they mostly leave alone what
 * a later test looks at, so that many runs halt. Now and then they slip.
 */

const CASES = [
  ["'nil"],
  ["'stop"],
  ["('leaf N)"],
  ["('leaf N)", "('leaf M)"],
  ["('node L R)"],
  ["('node L R)", "('node R L)"],
  ["('node . (L . (R . 'nil)))"],
  ["('up L)"],
  ["('down L)"],
];

/** Procedures that each call the next twice. With them, larger procedures are not inlined. */
const BALLAST = Array.from(
  { length: 15 },
  (_, i) => `procedure b${i}() ${i < 14 ? `call b${i + 1}() uncall b${i + 1}()` : "skip"}`,
).join("\n");

export function generate(below) {
  const one = (items) => items[below(items.length)], chance = (n) => below(n) === 0;
  const slips = () => chance(60);
  const shuffled = (items) =>
    items.map((x) => [below(1e6), x]).sort((a, b) => a[0] - b[0]).map(([, x]) => x);
  const procedures = Array.from({ length: 1 + below(3) }, (_, i) => ({
    name: `p${i}`,
    numbers: shuffled(["a", "x", "y"]).slice(0, 1 + below(3)),
  }));
  let fresh = 0;

  // A scope has `numbers`, `trees`, those of them that are `fixed`, and the `parts` of a match.
  const free = (scope, names) => names.filter((name) => !scope.fixed.includes(name) || slips());
  const fixing = (scope, ...names) => ({ ...scope, fixed: [...scope.fixed, ...names] });
  const number = (names) => {
    const term = () =>
      names.length > 0 && !chance(3) ? one(names) : slips() ? "'nil" : `'${below(4)}`;
    return chance(2) ? term() : `${term()} ${one(["+", "+", "-", "*"])} ${term()}`;
  };
  const body = (scope, depth) =>
    Array.from({ length: 1 + below(2) }, () => statement(scope, depth)).join("\n");

  function call(scope, tree = one(free(scope, scope.trees))) {
    const descends = scope.parts.includes(tree) || slips();
    const callee = one(procedures.filter((_, i) => descends || i > scope.index));
    if (!callee) return "skip";
    const unused = shuffled(free(scope, scope.numbers.filter((name) => name !== "g")));
    const passed = unused.slice(0, callee.numbers.length - (chance(3) ? 1 : 0));
    const others = scope.numbers.filter((name) =>
      name !== "g" && !passed.includes(name) || slips()
    );
    const args = callee.numbers.map((_, i) => passed[i] ?? `'0 + ${number(others)}`);
    return `${one(["call", "uncall"])} ${callee.name}(${tree ?? "'(up (leaf 1))"}, ${
      args.join(", ")
    })`;
  }

  function match(scope, subject, depth) {
    const chosen = [...new Map(shuffled(CASES).map((own) => [/\w+/.exec(own[0])[0], own])).values()]
      .filter(() => !chance(25));
    const turns = chance(2) && chosen.filter(([p]) => /up|down/.test(p)).length === 2;
    const cases = chosen.map(([pattern, yielded]) => [
      pattern,
      turns
        ? pattern.replace(/up|down/, (word) => word === "up" ? "down" : "up").replace(
          pattern,
          yielded ?? pattern,
        )
        : yielded,
    ]);
    if (cases.length === 0 || chance(4)) {
      cases.splice(-1, 1, one([["O"], ["O"], ["(K . O)"], ["O", "Q"], [subject]]));
    }
    const texts = cases.map(([pattern, yielded]) => {
      const id = fresh++, named = (text) => text.replace(/\b[A-Z]\b/g, `$&${id}`);
      const parts = named(pattern).match(/\b[LR]\d+/g) ?? [];
      const inner = {
        ...scope,
        numbers: [...scope.numbers, ...named(pattern).match(/\bN\d+/g) ?? []],
        trees: [...scope.trees.filter((name) => name !== subject || slips()), ...parts],
        parts,
      };
      const work = [
        chance(2) ? body(inner, depth - 1) : "",
        ...parts.map((part) => chance(4) ? "" : call(inner, part)),
      ];
      const move = /M|Q/.test(yielded)
        ? named(
          one([
            pattern === "O" ? "Q <- O" : "M <- N",
            pattern === "O" ? "Q <- O" : "M <- N",
            pattern === "O" ? "Q ^= O" : "M <- N",
          ]),
        )
        : "";
      return `case ${named(pattern)}\n${shuffled(work).join("\n")}\n${move} ${
        yielded ? `yield ${named(yielded)}` : ""
      }`;
    });
    return `match ${subject}\n${texts.join("\n")}\nend`;
  }

  function local(scope, depth) {
    const name = chance(8) ? one(scope.numbers) : `v${fresh++}`;
    const others = scope.numbers.filter((own) => own !== name);
    if (chance(6)) {
      // What a wrong delocal leaves behind, the second turn could take away again.
      const i = `i${fresh++}`, maybe = `${number(others)} > '1`;
      const value = () => one([maybe, maybe, `'1 * ${number(others)}`, "'1", "!'1"]);
      return `local ${i} = '0 from ${i} = '0 do
        local ${name} = ${value()} ${
        chance(2) ? `${name} ^= ${value()}` : ""
      } delocal ${name} = ${value()}
        ${i} += '1 until ${i} = '2 delocal ${i} = '2`;
    }
    if (chance(3)) {
      const [source] = shuffled(free(scope, others)), rest = others.filter((own) => own !== source);
      const inner = {
        ...scope,
        numbers: [...rest, name],
        fixed: scope.fixed.filter((own) => own !== name),
      };
      const back = chance(10) ? `${source} ^= ${name}` : `${source} <- ${name}`;
      if (source) {
        return `local ${name} = 'nil ${name} <- ${source}\n${
          body(inner, depth - 1)
        }\n${back} delocal ${name} = 'nil`;
      }
    }
    const value = number(others), grows = chance(2);
    const inner = fixing(
      { ...scope, numbers: [...others, name] },
      name,
      ...value.match(/\b[a-zN]\d*\b/g) ?? [],
    );
    const change = grows ? `${name} += '1` : slips() ? `${name} ^= ${value}` : "";
    return `local ${name} = ${value}\n${body(inner, depth - 1)} ${change}\n` +
      `delocal ${name} = ${slips() ? number(others) : grows ? `${value} + '1` : value}`;
  }

  function statement(scope, depth) {
    const [x, y] = shuffled(free(scope, scope.numbers)), tree = one(free(scope, scope.trees));
    switch (depth > 0 ? below(10) : below(4)) {
      case 0:
        return y ? `(${x} ${y}) <- (${y} ${x})` : `assert(${number(scope.numbers)})`;
      case 1:
      case 4:
        return call(scope);
      case 5: {
        const asked = one(scope.numbers), test = `${asked} ${one(["<", ">", "="])} '${below(4)}`;
        const arm = (word) => chance(4) ? "" : `${word} ${body(fixing(scope, asked), depth - 1)}`;
        return `if ${test} ${arm("then")} ${arm("else")} fi ${test}`;
      }
      case 6: {
        const i = `i${fresh++}`,
          turns = below(3),
          inner = fixing({ ...scope, numbers: [...scope.numbers, i] }, i);
        return `local ${i} = '0 from ${i} ${slips() ? "< '2" : "= '0"} ${
          chance(2) ? `do ${body(inner, depth - 1)}` : ""
        }\n` +
          `loop ${
            body(inner, depth - 1)
          } ${i} += '1 until ${i} = '${turns} delocal ${i} = '${turns}`;
      }
      case 7:
        return local(scope, depth);
      case 8:
      case 9:
        if (tree) return match(scope, tree, depth);
    }
    const operator = slips() ? "^" : one(["+", "-"]);
    return x ? `${x} ${operator}= ${number(scope.numbers.filter((name) => name !== x))}` : "skip";
  }

  const texts = procedures.map(({ name, numbers }, index) => {
    // The last parameter is the one that may be given an expression.
    const fixed = numbers.length > 1 || chance(2) ? numbers.slice(-1) : [];
    const scope = { index, numbers: [...numbers, "g"], trees: ["t"], fixed, parts: [] };
    return `procedure ${name}(t, ${numbers.join(", ")})\n${
      chance(3) ? "" : match(scope, "t", 2)
    }\n${body(scope, 1)}`;
  });
  const main = {
    index: -1,
    numbers: ["a", "b", "c", "g"],
    trees: ["s", "t"],
    fixed: [],
    parts: [],
  };
  const ballast = chance(8);
  const tree = (depth) =>
    depth === 0 || chance(6)
      ? one([
        "nil",
        "stop",
        "(leaf 1)",
        "(leaf 2)",
        slips() ? one(["7", "(leaf)", "other"]) : "(leaf 0)",
      ])
      : chance(2)
      ? `(node ${tree(depth - 1)} ${tree(depth - 1)})`
      : `(${one(["up", "down"])} ${tree(depth - 1)})`;
  return {
    text: `(a b c g s t) -> (a b c g s t)\nprocedure main()\n${call(main)}\n${body(main, 2)}\n` +
      `${ballast ? "if 'nil then call b0() fi 'nil" : ""}\n${texts.join("\n")}\n${
        ballast ? BALLAST : ""
      }`,
    inputs: [2, 3].map((depth) =>
      `${[..."abcg"].map((name) => `${name} = '${below(4)}`).join(" ")} s = '${tree(1)} t = '${
        tree(depth)
      }`
    ),
  };
}
