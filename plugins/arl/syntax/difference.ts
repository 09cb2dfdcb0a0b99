import { type Difference, equal, type Excerpt } from "../../kit/mod.ts";
import { canonicalOrder } from "./canonical.ts";
import { isLowered, valuesIn } from "./lowered.ts";
import { printBlock, printDeclaration, uniqueLabels } from "./print.ts";
import { roles } from "./traverse.ts";
import type { Expression, Link, Program, Step } from "./tree.ts";

/** Compares pieces of two programs under one renaming of variables, which it finds as it goes. */
export class Matcher {
  readonly #there = new Map<string, string>();
  readonly #back = new Set<string>();

  /** With `exact`, variables must have the same names. */
  constructor(readonly exact = false) {}

  expressions(a: Expression, b: Expression): boolean {
    switch (a.kind) {
      case "variable":
        return b.kind === "variable" && this.#names(a.name, b.name);
      case "constant":
        return b.kind === "constant" && (a.value === b.value || equal(a.value, b.value));
      case "unary":
        return b.kind === "unary" && a.operator === b.operator &&
          this.expressions(a.operand, b.operand);
      case "binary":
        return b.kind === "binary" && a.operator === b.operator &&
          this.expressions(a.left, b.left) && this.expressions(a.right, b.right);
    }
  }

  steps(a: Step, b: Step): boolean {
    switch (a.kind) {
      case "skip":
        return b.kind === "skip";
      case "assert":
        return b.kind === "assert" && this.expressions(a.test, b.test);
      case "update":
        return b.kind === "update" && a.operator === b.operator &&
          this.#names(a.target.name, b.target.name) && this.expressions(a.value, b.value);
      case "replace":
        return b.kind === "replace" && this.expressions(a.left, b.left) &&
          this.expressions(a.right, b.right);
    }
  }

  tests(a: Link | null, b: Link | null): boolean {
    if (!a || !b) return a === b;
    return a.test && b.test ? this.expressions(a.test, b.test) : a.test === b.test;
  }

  /** Whether the renaming so far, and some renaming of the unused variables, keeps the declaration. */
  declarations(a: Program, b: Program): boolean {
    const lists = ["inputs", "outputs", "temporaries"] as const;
    if (lists.some((list) => a[list].length !== b[list].length)) return false;
    const [roleA, roleB] = [roles(a), roles(b)];
    for (const [here, there] of this.#there) if (roleA(here) !== roleB(there)) return false;
    const kept = (names: readonly string[], role: (name: string) => number): number =>
      names.filter((name) => role(name) === 0).length;
    return kept(a.inputs, roleA) === kept(b.inputs, roleB);
  }

  #names(a: string, b: string): boolean {
    if (this.exact) return a === b;
    const known = this.#there.get(a);
    if (known !== undefined || this.#back.has(b)) return known === b;
    this.#there.set(a, b);
    this.#back.add(b);
    return true;
  }
}

/** Line 0 of a block is its come-from, and its last line is its jump. */
function excerpt(program: Program, index: number, line: number): Excerpt {
  const block = program.blocks[index];
  let part = line === 0 ? block.from : block.steps[line - 1] ?? block.jump;
  // A residual's plain goto stands for no line of the source; the `fi` that it leads to does.
  if (part && part === block.jump && !part.at) part = program.blocks[part.yes].from;
  const lines = printBlock(block, index, uniqueLabels(program));
  const cut = Math.max(0, line - 5);
  if (cut > 1) lines.splice(1, cut, "  …");
  if (cut > 1) line -= cut - 1;
  if (lines.length > line + 6) lines.splice(line + 4, Infinity, "  …");
  const at = part?.at ?? block.at, origin = part?.origin ?? block.origin;
  return { lines, line, at: isLowered(at) ? at.within(valuesIn(undefined, origin)) : at, origin };
}

/** The first line at which two programs differ in canonical order, if they are not equivalent. */
export function difference(left: Program, right: Program): Difference | undefined {
  const [a, b] = [canonicalOrder(left), canonicalOrder(right)];
  const matcher = new Matcher();
  const at = (
    i: number,
    line: number,
  ): Difference => [excerpt(left, a.order[i], line), excerpt(right, b.order[i], line)];
  const sameEnds = (x: Link | null, y: Link | null): boolean =>
    !x || (a.rank[x.yes] === b.rank[y!.yes] && a.rank[x.no] === b.rank[y!.no]);
  const count = Math.min(a.order.length, b.order.length);
  for (let i = 0; i < count; i++) {
    const x = left.blocks[a.order[i]], y = right.blocks[b.order[i]];
    if (!matcher.tests(x.from, y.from)) return at(i, 0);
    const steps = Math.min(x.steps.length, y.steps.length);
    for (let s = 0; s < steps; s++) if (!matcher.steps(x.steps[s], y.steps[s])) return at(i, s + 1);
    const same = x.steps.length === y.steps.length && matcher.tests(x.jump, y.jump) &&
      sameEnds(x.jump, y.jump);
    if (!same) return at(i, steps + 1);
  }
  // A come-from may name a later block, so it is judged once all that comes later has matched.
  for (let i = 0; i < count; i++) {
    if (!sameEnds(left.blocks[a.order[i]].from, right.blocks[b.order[i]].from)) return at(i, 0);
  }
  const onEachSide = (
    side: (program: Program, order: number[]) => Excerpt,
  ): Difference => [side(left, a.order), side(right, b.order)];
  if (a.order.length !== b.order.length) {
    return onEachSide((program, order) =>
      count < order.length
        ? excerpt(program, order[count], 0)
        : { lines: ["(no more blocks)"], line: 0 }
    );
  }
  if (matcher.declarations(left, right)) return undefined;
  return onEachSide((program) => ({ lines: [printDeclaration(program)], line: 0, at: program.at }));
}
