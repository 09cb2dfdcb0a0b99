/**
 * What the operators mean. Each returns `undefined` where it fails. Compiled modules hold copies
 * of the functions in `RUNTIME`, so those may call only each other.
 */
import { equal, isPair, narrow, type Value } from "../../../core/mod.ts";
import type { BinaryOperator, UnaryOperator } from "./tree.ts";

type Result = Value | undefined;

export function isNumber(value: Value): value is number | bigint {
  return typeof value === "number" || typeof value === "bigint";
}

function add(a: Value, b: Value): Result {
  if (isNumber(a) && isNumber(b)) return narrow(BigInt.asUintN(64, BigInt(a) + BigInt(b)));
}

function subtract(a: Value, b: Value): Result {
  if (isNumber(a) && isNumber(b)) return narrow(BigInt.asUintN(64, BigInt(a) - BigInt(b)));
}

function multiply(a: Value, b: Value): Result {
  if (isNumber(a) && isNumber(b)) return narrow(BigInt.asUintN(64, BigInt(a) * BigInt(b)));
}

function divide(a: Value, b: Value): Result {
  if (!isNumber(a) || !isNumber(b) || b === 0) return;
  // A rounded quotient of safe integers never reaches the next whole number.
  if (typeof a === "number" && typeof b === "number") return Math.floor(a / b);
  return narrow(BigInt(a) / BigInt(b));
}

function xor(a: Value, b: Value): Result {
  return a === null ? b : b === null ? a : equal(a, b) ? null : undefined;
}

function less(a: Value, b: Value): Result {
  if (isNumber(a) && isNumber(b)) return a < b ? b : null;
}

function greater(a: Value, b: Value): Result {
  if (isNumber(a) && isNumber(b)) return a > b ? b : null;
}

/** What generated code calls. */
export const RUNTIME = {
  isPair,
  isNumber,
  narrow,
  equal,
  add,
  subtract,
  multiply,
  divide,
  xor,
  less,
  greater,
};

export const BINARY: Readonly<Record<BinaryOperator, (a: Value, b: Value) => Result>> = {
  "+": add,
  "-": subtract,
  "*": multiply,
  "/": divide,
  "^": xor,
  "<": less,
  ">": greater,
  "=": (a, b) => equal(a, b) ? "true" : null,
  "&&": (a, b) => a === null ? null : b,
  "||": (a, b) => a ?? b,
  ".": (hd, tl) => ({ hd, tl }),
};

export const UNARY: Readonly<Record<UnaryOperator, (a: Value) => Result>> = {
  "hd": (a) => isPair(a) ? a.hd : undefined,
  "tl": (a) => isPair(a) ? a.tl : undefined,
  "!": (a) => a === null ? "true" : null,
};

/** The operators that accept all values. */
export const TOTAL: ReadonlySet<string> = new Set(["=", "&&", "||", ".", "!"]);
