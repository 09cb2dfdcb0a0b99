/** What the specializer leaves of an expression. Whoever follows it decides how the parts are made. */
import type { Names } from "../../kit/mod.ts";
import { TOTAL } from "./operators.ts";
import { mentions } from "./traverse.ts";
import { type BinaryOperator, type Expression, NIL, TRUE, type UnaryOperator } from "./tree.ts";

/** Makes a `T`, such as code, that will yield a residual expression once the static store is known. */
export interface ResidualMaker<T> {
  /** This very expression. */
  finished(e: Expression): T;
  /** The value of a static expression, as a constant. */
  value(e: Expression): T;
  /** One of two, by a static test. The static parts of both are evaluated, and may fail. */
  choice(test: Expression, yes: () => T, no: () => T): T;
  /** As `foldUnary`. */
  unary(operator: UnaryOperator, operand: T): T;
  /** As `foldBinary`. */
  binary(operator: BinaryOperator, left: T, right: T): T;
  /** As `foldLogic`. */
  logic(operator: "&&" | "||", left: T, right: T): T;
}

/** Like `mayFail`, for what is left of an expression once its static parts are constants. */
function residualMayFail(e: Expression, dynamic: Names): boolean {
  if (e.kind === "constant" || e.kind === "variable" || !mentions(e, dynamic)) return false;
  const operands = e.kind === "unary" ? [e.operand] : [e.left, e.right];
  return !TOTAL.has(e.operator) || operands.some((operand) => residualMayFail(operand, dynamic));
}

/** Whether a dynamic expression is its own residual: nothing in it is static or could fold. */
function isFinished(e: Expression, dynamic: Names): boolean {
  if (e.kind === "variable") return dynamic.has(e.name);
  if (e.kind === "constant") return false;
  if (e.kind === "unary") return isFinished(e.operand, dynamic);
  const logic = e.operator === "&&" || e.operator === "||";
  const sides = [e.left, e.right].filter((side) => logic || side.kind !== "constant");
  return sides.length > 0 && sides.every((side) => isFinished(side, dynamic));
}

/** The residual of an expression whose value counts or, with `onlyTruth`, of a test. */
export function residualExpression<T>(
  e: Expression,
  dynamic: Names,
  onlyTruth: boolean,
  make: ResidualMaker<T>,
): T {
  if (e.kind === "constant" || (e.kind === "variable" && dynamic.has(e.name))) {
    return make.finished(e);
  }
  const isStatic = (part: Expression): boolean => !mentions(part, dynamic);
  const yes = (): T => make.finished(TRUE), no = (): T => make.finished(NIL);
  if (e.kind === "variable" || isStatic(e)) {
    return onlyTruth ? make.choice(e, yes, no) : make.value(e);
  }
  if (isFinished(e, dynamic)) return make.finished(e);
  const of = (part: Expression, truth: boolean): T =>
    residualExpression(part, dynamic, truth, make);
  if (e.kind === "unary") return make.unary(e.operator, of(e.operand, e.operator === "!"));
  const { operator, left, right } = e;
  if (!onlyTruth || (operator !== "&&" && operator !== "||")) {
    return make.binary(operator, of(left, false), of(right, false));
  }
  const [known, other] = isStatic(left) ? [left, right] : [right, left];
  if (!isStatic(known) || residualMayFail(other, dynamic)) {
    return make.logic(operator, of(left, true), of(right, true));
  }
  // An interpreter's inner loop lies here, so nothing is built unless it is needed.
  const rest = (): T => of(other, true);
  return operator === "&&" ? make.choice(known, rest, no) : make.choice(known, yes, rest);
}
