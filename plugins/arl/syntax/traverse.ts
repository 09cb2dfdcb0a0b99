import type { Names } from "../../kit/mod.ts";
import {
  assertion,
  binary,
  type Block,
  block,
  type Constant,
  type Declaration,
  type Expression,
  type Link,
  link,
  type Pattern,
  type Program,
  replacement,
  type Step,
  unary,
  update,
  type Variable,
  variable,
} from "./tree.ts";

/** Visits the variables and constants of an expression from left to right. */
export function eachLeaf(e: Expression, visit: (leaf: Variable | Constant) => void): void {
  if (e.kind === "binary") {
    eachLeaf(e.left, visit);
    eachLeaf(e.right, visit);
  } else if (e.kind === "unary") eachLeaf(e.operand, visit);
  else visit(e);
}

export function variablesOf(...expressions: readonly Expression[]): string[] {
  const names: string[] = [];
  for (const e of expressions) {
    eachLeaf(e, (leaf) => leaf.kind === "variable" && names.push(leaf.name));
  }
  return names;
}

/** Whether an expression uses one of the variables. */
export function mentions(e: Expression, names: Names): boolean {
  if (e.kind === "binary") return mentions(e.left, names) || mentions(e.right, names);
  if (e.kind === "unary") return mentions(e.operand, names);
  return e.kind === "variable" && names.has(e.name);
}

/** The expressions and patterns of a step, in the order of its text. */
export function partsOf(step: Step): Expression[] {
  switch (step.kind) {
    case "skip":
      return [];
    case "assert":
      return [step.test];
    case "update":
      return [step.target, step.value];
    case "replace":
      return [step.left, step.right];
  }
}

/** Visits the variables and constants of a block in the order of its text. */
export function eachLeafOfBlock(
  { from, steps, jump }: Block,
  visit: (leaf: Variable | Constant) => void,
): void {
  if (from?.test) eachLeaf(from.test, visit);
  for (const step of steps) for (const part of partsOf(step)) eachLeaf(part, visit);
  if (jump?.test) eachLeaf(jump.test, visit);
}

/** Inputs, outputs and temporaries, each once. */
export function declared({ inputs, outputs, temporaries }: Declaration): string[] {
  return [...new Set([...inputs, ...outputs, ...temporaries])];
}

/** Tells what a variable is declared as, in an order that sorts inputs first. */
export function roles({ inputs, outputs }: Declaration): (name: string) => number {
  const [ins, outs] = [new Set(inputs), new Set(outputs)];
  return (name) => (ins.has(name) ? 0 : 2) + (outs.has(name) ? 0 : 1);
}

export function entryOf({ blocks }: Program): number {
  return blocks.findIndex(({ from }) => from === null);
}

export function exitOf({ blocks }: Program): number {
  return blocks.findIndex(({ jump }) => jump === null);
}

/** The distinct blocks at the other end of a link. */
export function ends(link: Link | null): number[] {
  return !link ? [] : link.yes === link.no ? [link.yes] : [link.yes, link.no];
}

/** The parts of two patterns that meet, once pairs are matched with pairs. */
export function halves(left: Pattern, right: Pattern): [left: Pattern, right: Pattern][] {
  if (left.kind !== "binary" || right.kind !== "binary") return [[left, right]];
  return [...halves(left.left, right.left), ...halves(left.right, right.right)];
}

export function substitute(e: Expression, replace: (variable: Variable) => Expression): Expression {
  if (e.kind === "variable") return replace(e);
  if (e.kind === "unary") return unary(e.operator, substitute(e.operand, replace));
  if (e.kind === "constant") return e;
  return binary(e.operator, substitute(e.left, replace), substitute(e.right, replace));
}

export function renamed<E extends Expression>(e: E, rename: (name: string) => string): E {
  return substitute(e, ({ name, at }) => variable(rename(name), at)) as E;
}

/** A step with each part changed; `change` must keep variables as variables, patterns as patterns. */
export function mapStep(step: Step, change: <E extends Expression>(part: E) => E): Step {
  const { at, origin } = step;
  switch (step.kind) {
    case "skip":
      return step;
    case "assert":
      return assertion(change(step.test), at, origin);
    case "update":
      return update(change(step.target), step.operator, change(step.value), at, origin);
    case "replace":
      return replacement(change(step.left), change(step.right), at, origin);
  }
}

/** A block with its variables renamed and its links led to other indices. */
export function mapBlock(
  { label, from, steps, jump, at, origin }: Block,
  rename: (name: string) => string,
  index: (block: number) => number,
): Block {
  const change = <E extends Expression>(e: E): E => renamed(e, rename);
  const relink = (l: Link | null): Link | null =>
    l && link(l.test && change(l.test), index(l.yes), index(l.no), l.at, l.origin);
  return block(
    label,
    relink(from),
    steps.map((step) => mapStep(step, change)),
    relink(jump),
    at,
    origin,
  );
}
