import { halves, mentions, type Pattern, replacement, type Step } from "../../mod.ts";
import { singleton } from "../expressions.ts";

/** Whether `left <- right` is sure to leave a variable nil. */
function leavesNil(name: string, left: Pattern, right: Pattern): boolean {
  if (!mentions(left, singleton(name))) return mentions(right, singleton(name));
  return halves(left, right).some(([to, from]) =>
    to.kind === "variable" && to.name === name && from.kind === "constant" && from.value === null
  );
}

/**
 * Turns `x ^= 'c` into a replacement where one stands next to it, so that the two can become one.
 * After a step that leaves x nil it is `x <- 'c`. Before a step that needs x nil it is `'c <- x`.
 */
export function withConstantsMoved(steps: readonly Step[]): readonly Step[] {
  if (steps.length < 2) return steps;
  return steps.map((step, i) => {
    if (step.kind !== "update" || step.operator !== "^" || step.value.kind !== "constant") {
      return step;
    }
    const { target, value, at, origin } = step, before = steps[i - 1], after = steps[i + 1];
    if (before?.kind === "replace" && leavesNil(target.name, before.left, before.right)) {
      return replacement(target, value, at, origin);
    }
    if (after?.kind === "replace" && leavesNil(target.name, after.right, after.left)) {
      return replacement(value, target, at, origin);
    }
    return step;
  });
}
