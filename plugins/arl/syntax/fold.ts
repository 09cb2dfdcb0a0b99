import { BINARY, TOTAL, UNARY } from "./operators.ts";
import {
  binary,
  type BinaryOperator,
  constant,
  type Expression,
  TRUE,
  unary,
  type UnaryOperator,
} from "./tree.ts";

/** Whether evaluating an expression fails for some values of its variables. */
export function mayFail(e: Expression): boolean {
  if (e.kind === "unary") return !TOTAL.has(e.operator) || mayFail(e.operand);
  return e.kind === "binary" && (!TOTAL.has(e.operator) || mayFail(e.left) || mayFail(e.right));
}

/** The operation, done now if its operand is constant and it does not fail. */
export function foldUnary(operator: UnaryOperator, operand: Expression): Expression {
  const value = operand.kind === "constant" ? UNARY[operator](operand.value) : undefined;
  return value === undefined ? unary(operator, operand) : constant(value);
}

/** The operation, done now if its operands are constant and it does not fail. */
export function foldBinary(
  operator: BinaryOperator,
  left: Expression,
  right: Expression,
): Expression {
  if (left.kind !== "constant" || right.kind !== "constant") return binary(operator, left, right);
  const value = BINARY[operator](left.value, right.value);
  return value === undefined ? binary(operator, left, right) : constant(value);
}

/** `&&` or `||` where only truth counts. An operand that can fail is never dropped. */
export function foldLogic(
  operator: "&&" | "||",
  left: Expression,
  right: Expression,
  fails: (e: Expression) => boolean = mayFail,
): Expression {
  const known = left.kind === "constant" ? left : right;
  const other = known === left ? right : left;
  if (known.kind === "constant") {
    if ((known.value !== null) === (operator === "&&")) return other;
    if (!fails(other)) return known;
  }
  return binary(operator, left, right);
}

/** An expression that is true wherever `e` can be evaluated. */
export function evaluable(e: Expression): Expression {
  return binary("||", e, TRUE);
}
