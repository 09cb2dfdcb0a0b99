/** Compares and measures expressions. */
import type { Names } from "../../kit/mod.ts";
import { type Expression, Matcher } from "../mod.ts";

/** Compares without renaming variables. */
export const exactly: Matcher = new Matcher(true);

/** The set of one name. */
export function singleton(name: string): Names {
  return { has: (other) => other === name };
}

/** Up to this size, counting again is quicker than remembering. */
const SMALL_SIZE = 16;
const sizes = new WeakMap<Expression, number>();

/** `most` less the size of `e`. Counting stops once that is below 0. */
function less(most: number, e: Expression): number {
  if (most < 0 || e.kind === "constant" || e.kind === "variable") return most - 1;
  return e.kind === "unary" ? less(most - 1, e.operand) : less(less(most - 1, e.left), e.right);
}

/** The operators and leaves of an expression. */
export function expressionSize(e: Expression): number {
  const left = less(SMALL_SIZE, e);
  if (left >= 0) return SMALL_SIZE - left;
  return sizes.getOrInsertComputed(
    e,
    () =>
      e.kind === "binary"
        ? 1 + expressionSize(e.left) + expressionSize(e.right)
        : 1 + expressionSize((e as Expression & { kind: "unary" }).operand),
  );
}

/** Sizes are compared first, so a long chain is not walked for each of its parts. */
export function identical(a: Expression, b: Expression): boolean {
  if (a === b) return true;
  if (a.kind !== b.kind) return false;
  if (a.kind === "variable") return a.name === (b as typeof a).name;
  if (a.kind !== "constant" && a.operator !== (b as typeof a).operator) return false;
  return (less(SMALL_SIZE, a) >= 0 || expressionSize(a) === expressionSize(b)) &&
    exactly.expressions(a, b);
}
