import { binary, constant, type Expression, unary, type Variable } from "../mod.ts";
import { keyOf, type Side } from "./tree.ts";

/**
 * The indices of some sides in the order in which they are tried, each with its test. Constants come
 * first, since only a pair has a head. The last needs no test: it fails if its pattern does not fit.
 */
export function keyTests(subject: Variable, sides: readonly Side[]): [number, Expression?][] {
  const keys = sides.map(({ pattern }) => keyOf(pattern));
  const rank = (i: number): number => keys[i] ? +keys[i].isHead : 2;
  const order = [...keys.keys()].sort((a, b) => rank(a) - rank(b)), last = order.pop()!;
  const restTakesNil = sides[last].pattern.kind === "variable" &&
    !keys.some((key) => key && !key.isHead && key.value === null);
  const tests = order.map((i): [number, Expression] => {
    const { value, isHead } = keys[i]!;
    const other = constant({ hd: value === null ? 0 : null, tl: null });
    const part = isHead
      ? unary("hd", restTakesNil ? binary("||", subject, other) : subject)
      : subject;
    return [i, binary("=", part, constant(value))];
  });
  return [...tests, [last]];
}
