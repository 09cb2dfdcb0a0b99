/** Ways through a program. */
import { bodiesOf, isShared } from "../../statements/mod.ts";
import {
  binary,
  type Body,
  type Declaration,
  type Expression,
  type Initializer,
  type IntegerType,
  type Iterate,
  type Parts,
  type Procedure,
  type Program,
  type Statement,
  variable,
} from "./tree.ts";

/** The variables that can be seen at some point, by name. */
export type Scope = ReadonlyMap<string, Declaration>;

/** The variables that a procedure starts with. */
export function variablesOf(program: Program, procedure: Procedure): readonly Declaration[] {
  const ownsAll = program.dialect === "classic" || procedure.name === "main";
  return ownsAll ? program.variables : procedure.parameters;
}

const scopes = new WeakMap<readonly Declaration[], Scope>();

/** The scope that holds just these. */
export function scopeOf(variables: readonly Declaration[]): Scope {
  if (!scopes.has(variables)) {
    scopes.set(variables, new Map(variables.map((declared) => [declared.name, declared])));
  }
  return scopes.get(variables)!;
}

/** The statements directly inside a statement. */
export function bodiesIn(s: Statement): Body[] {
  return isShared<Parts>(s) ? bodiesOf(s) : s.kind === "iterate" ? [s.body] : [];
}

/** Visits each statement, outer ones first. It is told its variables, and whether an `if` holds it. */
export function walk(
  program: Program,
  procedure: Procedure,
  visit: (statement: Statement, scope: Scope, inArm: boolean) => void,
): void {
  const outer = scopeOf(variablesOf(program, procedure));
  let inner: Map<string, Declaration> | undefined;
  const through = (body: Body, inArm: boolean): void => {
    for (const s of body) {
      visit(s, inner ?? outer, inArm);
      const own = s.kind === "local" ? s.entry : s.kind === "iterate" && s.counter;
      const hidden = own && (inner ??= new Map(outer)).get(own.name);
      if (own) inner!.set(own.name, own);
      for (const own of bodiesIn(s)) through(own, inArm || s.kind === "if");
      if (hidden) inner!.set(hidden.name, hidden);
      else if (own) inner!.delete(own.name);
    }
  };
  through(procedure.body, false);
}

/** The expressions directly inside an expression. */
export function operandsOf(e: Initializer): readonly Initializer[] {
  if (e.kind === "binary") return [e.left, e.right];
  if (e.kind === "variable") return e.indices;
  return "operand" in e ? [e.operand] : "items" in e ? e.items : [];
}

/** Expressions with all that lies in them, from left to right. */
export function within(parts: readonly Initializer[], found: Initializer[] = []): Initializer[] {
  for (const part of parts) {
    found.push(part);
    within(operandsOf(part), found);
  }
  return found;
}

/** The variables that expressions mention, each once. */
export function namesIn(parts: readonly Initializer[]): string[] {
  return [...new Set(within(parts).flatMap((e) => "name" in e ? e.name : []))];
}

/** The expressions of a declaration. */
export function partsOfDeclaration({ sizes, value }: Declaration): Initializer[] {
  return [...sizes, value].filter((part) => part !== undefined);
}

/** The expressions of a statement, without those of the statements inside it. */
export function partsOf(s: Statement): readonly Initializer[] {
  switch (s.kind) {
    case "if":
    case "from":
      return [s.entry.test, s.exit.test];
    case "local":
      return [s.entry, s.exit].flatMap(partsOfDeclaration);
    case "iterate":
      return [s.start, s.step, s.end];
    case "call":
      return s.args;
    case "update":
      return [s.target, s.value];
    case "swap":
      return [s.left, s.right];
    case "push":
    case "pop":
      return [s.item, s.stack];
    case "assert":
      return [s.test];
    default:
      return "variables" in s ? s.variables : "target" in s ? [s.target] : [];
  }
}

/** The `local` and the loop that an `iterate` stands for. */
export function expandIterate(s: Iterate, { bits, prime }: Program): Statement {
  const { counter, start, step, at } = s, { name } = counter, type = counter.type as IntegerType;
  const target = variable(name, counter.at), beyond = binary("+", s.end, step, at);
  // A test computes on unbounded literals, but the counter may wrap.
  const wraps = type !== "int" || bits || prime;
  const reaches = (operand: Expression): Expression =>
    binary("=", target, wraps ? { kind: "cast", type, operand, at } : operand, at);
  const loop: Statement = {
    kind: "from",
    entry: { test: reaches(start), at },
    forth: [],
    back: [...s.body, { kind: "update", operator: "+", target, value: step, at }],
    exit: { test: reaches(beyond), at },
  };
  const [entry, exit] = [start, beyond].map((value) => ({ ...counter, value }));
  return { kind: "local", entry, body: [loop], exit };
}
