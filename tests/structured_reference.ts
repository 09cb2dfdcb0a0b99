/** A plain recursive evaluator of structured ARL, which the lowering is held against. */
import { fail, Failure, isPair, OPERATORS, same } from "./reference.ts";

class Endless extends Error {}

const INVERSE = { "+": "-", "-": "+", "^": "^" };

/** Runs a parsed program, backward if asked. `met` tells which constructs the run went through. */
export function evaluate(program, input, maxSteps, backward = false) {
  const names = [...program.inputs, ...program.outputs, ...program.temporaries];
  const globals = new Map(names.map((name) => [name, { value: input.get(name) ?? null }]));
  const met = new Set(), active = [];
  let steps = 0;

  function value(e, scope) {
    if (e.kind === "constant") return e.value;
    if (e.kind === "variable") return scope.get(e.name).value;
    if (e.kind === "unary") return OPERATORS[e.operator](value(e.operand, scope));
    return OPERATORS[e.operator](value(e.left, scope), value(e.right, scope));
  }
  const holds = ({ test }, scope) => value(test, scope) !== null;
  const variables = (p) =>
    p.kind === "binary"
      ? [p.left, p.right].flatMap(variables)
      : p.kind === "variable"
      ? [p.name]
      : [];

  function replace(to, from, scope) {
    const built = value(from, scope);
    for (const name of variables(from)) scope.get(name).value = null;
    (function spread(p, v) {
      if (p.kind === "constant") return same(p.value, v) || fail();
      if (p.kind === "binary") {
        return [spread(p.left, OPERATORS.hd(v)), spread(p.right, OPERATORS.tl(v))];
      }
      if (scope.get(p.name).value !== null) fail();
      scope.get(p.name).value = v;
    })(to, built);
  }

  /** The case that a value's key chooses, by the patterns on one side. */
  function choose(cases, side, v) {
    const isHeaded = (p) => p.kind === "binary" && p.left.kind === "constant";
    const patterns = cases.map((own) => own[side].pattern);
    let index = patterns.findIndex((p) => p.kind === "constant" && same(p.value, v));
    if (index < 0 && isPair(v)) {
      index = patterns.findIndex((p) => isHeaded(p) && same(p.left.value, v.hd));
    }
    if (index < 0 && (v === null || isPair(v) || !patterns.some(isHeaded))) {
      index = patterns.findIndex((p) => p.kind !== "constant" && !isHeaded(p));
    }
    return cases[index] ?? fail();
  }

  function call({ name, args }, scope, back) {
    const { parameters, body } = program.procedures.find((p) => p.name === name);
    const cells = args.map((e) =>
      e.kind === "variable" ? scope.get(e.name) : { value: value(e, scope) }
    );
    if (active.includes(name)) met.add("recursion");
    if (active.includes(name) && active.at(-1) !== name) met.add("mutual recursion");
    if (args.some((e) => e.kind !== "variable")) met.add("other argument");
    active.push(name);
    run(body, new Map([...globals, ...parameters.map((p, i) => [p.name, cells[i]])]), back);
    active.pop();
    if (!args.every((e, i) => same(value(e, scope), cells[i].value))) fail();
  }

  function run(body, scope, back) {
    const [first, last] = back ? ["exit", "entry"] : ["entry", "exit"];
    for (const s of back ? body.toReversed() : body) {
      if (++steps > maxSteps) throw new Endless();
      met.add(s.kind === "call" && s.backward ? "uncall" : s.kind);
      if (s.kind === "assert" && !holds(s, scope)) fail();
      if (s.kind === "update") {
        const cell = scope.get(s.target.name);
        cell.value = OPERATORS[back ? INVERSE[s.operator] : s.operator](
          cell.value,
          value(s.value, scope),
        );
      }
      if (s.kind === "replace") replace(...back ? [s.right, s.left] : [s.left, s.right], scope);
      if (s.kind === "call") call(s, scope, back !== s.backward);
      if (s.kind === "if") {
        const truth = holds(s[first], scope);
        run(truth ? s.yes : s.no, scope, back);
        if (holds(s[last], scope) !== truth) fail();
      }
      if (s.kind === "from") {
        if (!holds(s[first], scope)) fail();
        while (run(s.forth, scope, back), !holds(s[last], scope)) {
          run(s.back, scope, back);
          if (holds(s[first], scope)) fail();
        }
      }
      if (s.kind === "local") {
        const cell = { value: value(s[first].value, scope) };
        run(s.body, new Map(scope).set(s.entry.variable.name, cell), back);
        if (!same(cell.value, value(s[last].value, scope))) fail();
      }
      if (s.kind === "match") {
        const chosen = choose(s.cases, first, value(s.subject, scope));
        const own = [chosen.entry, chosen.exit].flatMap(({ pattern }) => variables(pattern))
          .filter((name) => !scope.has(name));
        const inner = new Map([...scope, ...own.map((name) => [name, { value: null }])]);
        replace(chosen[first].pattern, s.subject, inner);
        run(chosen.body, inner, back);
        replace(s.subject, chosen[last].pattern, inner);
        if (own.some((name) => inner.get(name).value !== null)) fail();
        if (choose(s.cases, last, value(s.subject, scope)) !== chosen) fail();
      }
    }
  }

  const outputs = backward ? program.inputs : program.outputs;
  try {
    call({ name: "main", args: [] }, globals, backward);
    for (const [name, cell] of globals) if (cell.value !== null && !outputs.includes(name)) fail();
  } catch (error) {
    if (error instanceof Failure) return { outcome: "failed", met };
    if (error instanceof Endless) return { outcome: "limit", met };
    throw error;
  }
  const output = new Map(outputs.map((name) => [name, globals.get(name).value]));
  return { outcome: "halted", output, met };
}
