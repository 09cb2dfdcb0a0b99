/** The plain evaluator of ARL that the engine is held against. It shares no code with it. */
export class Failure extends Error {}

export const fail = () => {
  throw new Failure();
};
export const isPair = (v) => v !== null && typeof v === "object";
export const same = (a, b) =>
  a === b || (isPair(a) && isPair(b) && same(a.hd, b.hd) && same(a.tl, b.tl));
const number = (v) => typeof v === "number" || typeof v === "bigint" ? BigInt(v) : fail();

function word(n) {
  const wrapped = (n % 2n ** 64n + 2n ** 64n) % 2n ** 64n;
  return wrapped < 2n ** 53n ? Number(wrapped) : wrapped;
}

export const OPERATORS = {
  "hd": (a) => isPair(a) ? a.hd : fail(),
  "tl": (a) => isPair(a) ? a.tl : fail(),
  "!": (a) => a === null ? "true" : null,
  "+": (a, b) => word(number(a) + number(b)),
  "-": (a, b) => word(number(a) - number(b)),
  "*": (a, b) => word(number(a) * number(b)),
  "/": (a, b) => word(number(a) / (number(b) || fail())),
  "^": (a, b) => same(a, b) ? null : a === null ? b : b === null ? a : fail(),
  "<": (a, b) => number(a) < number(b) ? b : null,
  ">": (a, b) => number(a) > number(b) ? b : null,
  "=": (a, b) => same(a, b) ? "true" : null,
  "&&": (a, b) => a === null ? null : b,
  "||": (a, b) => a === null ? b : a,
  ".": (hd, tl) => ({ hd, tl }),
};

/** Runs a parsed program, from its exit to its entry if `backward`. */
export function evaluate(program, input, maxSteps, backward = false) {
  const [inputs, outputs] = backward
    ? [program.outputs, program.inputs]
    : [program.inputs, program.outputs];
  const [arriving, leaving] = backward ? ["jump", "from"] : ["from", "jump"];
  const store = new Map(
    [...inputs, ...outputs, ...program.temporaries].map((name) => [name, input.get(name) ?? null]),
  );
  const value = (e) =>
    e.kind === "constant"
      ? e.value
      : e.kind === "variable"
      ? store.get(e.name)
      : e.kind === "unary"
      ? OPERATORS[e.operator](value(e.operand))
      : OPERATORS[e.operator](value(e.left), value(e.right));
  const clear = (p) =>
    p.kind === "variable"
      ? store.set(p.name, null)
      : p.kind === "binary" && [p.left, p.right].forEach(clear);
  const match = (p, v) => {
    if (p.kind === "constant") return same(p.value, v) || fail();
    if (p.kind === "variable") return store.get(p.name) === null ? store.set(p.name, v) : fail();
    match(p.left, OPERATORS.hd(v));
    match(p.right, OPERATORS.tl(v));
  };
  const end = (link) => !link.test || value(link.test) !== null ? link.yes : link.no;

  let steps = 0, jumps = 0;
  try {
    for (let here = program.blocks.findIndex((block) => !block[arriving]);;) {
      const block = program.blocks[here];
      for (const step of backward ? block.steps.toReversed() : block.steps) {
        if (++steps > maxSteps) return { outcome: "limit" };
        if (step.kind === "assert" && value(step.test) === null) fail();
        if (step.kind === "update") {
          const operator = backward
            ? { "+": "-", "-": "+", "^": "^" }[step.operator]
            : step.operator;
          store.set(step.target.name, OPERATORS[operator](value(step.target), value(step.value)));
        }
        if (step.kind === "replace") {
          const [to, from] = backward ? [step.right, step.left] : [step.left, step.right],
            built = value(from);
          clear(from);
          match(to, built);
        }
      }
      if (!block[leaving]) break;
      jumps++;
      const next = end(block[leaving]);
      if (end(program.blocks[next][arriving]) !== here) fail();
      here = next;
    }
    for (const [name, v] of store) if (v !== null && !outputs.includes(name)) fail();
  } catch (error) {
    if (error instanceof Failure) return { outcome: "failed", steps, jumps };
    throw error;
  }
  return {
    outcome: "halted",
    steps,
    jumps,
    output: new Map(outputs.map((name) => [name, store.get(name)])),
  };
}
