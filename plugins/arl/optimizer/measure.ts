/** The sizes of expressions and programs, which bound what the optimizer takes on. */
import type { Limits, Names, Watch } from "../../kit/mod.ts";
import { type Expression, Matcher, type Program } from "../mod.ts";

export const exactly: Matcher = new Matcher(true);

export function only(name: string): Names {
  return { has: (other) => other === name };
}

/** Up to this size, counting again is quicker than remembering. */
export const SMALL = 16;
const sizes = new WeakMap<Expression, number>();

/**
 * What is left of `most` once the operators and leaves of `e` are taken from it. It stops below 0.
 */
function less(most: number, e: Expression): number {
  if (most < 0 || e.kind === "constant" || e.kind === "variable") return most - 1;
  return e.kind === "unary" ? less(most - 1, e.operand) : less(less(most - 1, e.left), e.right);
}

/** The operators and leaves of an expression. */
export function sizeOf(e: Expression): number {
  const left = less(SMALL, e);
  if (left >= 0) return SMALL - left;
  return sizes.getOrInsertComputed(
    e,
    () =>
      e.kind === "binary"
        ? 1 + sizeOf(e.left) + sizeOf(e.right)
        : 1 + sizeOf((e as Expression & { kind: "unary" }).operand),
  );
}

/** Takes no longer than the smaller of the two needs. */
export function identical(a: Expression, b: Expression): boolean {
  if (a === b) return true;
  if (a.kind !== b.kind) return false;
  if (a.kind === "variable") return a.name === (b as typeof a).name;
  if (a.kind === "binary" && a.operator !== (b as typeof a).operator) return false;
  return (less(SMALL, a) >= 0 || sizeOf(a) === sizeOf(b)) && exactly.expressions(a, b);
}

/** How deep the optimizer may nest what it builds. A printed program must read back. */
export function deepest({ nesting }: Limits): number {
  return Math.min(nesting, 1000);
}

/** Looks at the limits for one block in many, since a look takes longer than a small block does. */
export function lookAt({ blocks }: Program, block: number, watch: Watch): void {
  if (block % 16 === 0 || blocks[block].steps.length > 16) watch.check(blocks[block].at);
}

export function stepsIn({ blocks }: Program): number {
  return blocks.reduce((sum, { steps }) => sum + steps.length, 0);
}

/**
 * The number of values that a pass may follow across jumps, all jumps together. A pass that would
 * need more is left out, since its time would grow with the square of the program.
 */
export function allowance(program: Program): number {
  return 2e6 + 32 * (stepsIn(program) + program.blocks.length);
}
