/**
 * What the operators mean, written once, as JavaScript. The engine puts that code into what it
 * generates, so that V8 learns each place's types apart. `UNARY` and `BINARY` are made from it too.
 */
import { equal, isPair, narrow, type Value } from "../../kit/mod.ts";
import type { BinaryOperator, UnaryOperator } from "./tree.ts";

/** An operator's code, given the names or literals `a` and `b` of its operands. */
export type Meaning =
  /** Its value. It cannot fail. */
  | { readonly value: (a: string, b: string) => string }
  /** A condition. Its value is `'true` if that holds, and otherwise nil. */
  | { readonly holds: (a: string, b: string) => string }
  /** A condition that holds if it succeeds, and then leaves its value in `t`. */
  | { readonly succeeds: (a: string, b: string, t: string) => string; readonly needs: string };

export function isNumber(value: Value): value is number | bigint {
  return typeof value === "number" || typeof value === "bigint";
}

/** What generated code calls. Compiled modules hold copies of these, so they call only each other. */
export const RUNTIME = { isPair, isNumber, narrow, equal };

const SAFE = Number.MAX_SAFE_INTEGER;
const small = (a: string, b: string): string => `typeof ${a}==="number"&&typeof ${b}==="number"`;
const numbers = (a: string, b: string): string => `isNumber(${a})&&isNumber(${b})`;
const wide = (a: string, sign: string, b: string, t: string): string =>
  `${numbers(a, b)}&&(${t}=narrow(BigInt.asUintN(64,BigInt(${a})${sign}BigInt(${b}))),true)`;

function half(which: "hd" | "tl"): Form<"succeeds"> {
  return {
    succeeds: (a, _, t) => `typeof ${a}==="object"&&${a}!==null&&(${t}=(${a}).${which},true)`,
    needs: "a pair",
  };
}

/** Modulo 2^64. `exact` tells whether a result in floating point can be trusted. */
function arithmetic(sign: string, exact: string): Form<"succeeds"> {
  return {
    succeeds: (a, b, t) => `${small(a, b)}&&(${t}=${a}${sign}${b})${exact}||${wide(a, sign, b, t)}`,
    needs: "numbers",
  };
}

function comparison(sign: string): Form<"succeeds"> {
  return {
    succeeds: (a, b, t) =>
      `(${small(a, b)}||${numbers(a, b)})&&(${t}=${a}${sign}${b}?${b}:null,true)`,
    needs: "numbers",
  };
}

const same = (a: string, b: string): string =>
  `(${a}===${b}||typeof ${a}==="object"&&equal(${a},${b}))`;

/** Each operator has the form of meaning that this says. */
type Meanings =
  & Record<"hd" | "tl" | "+" | "-" | "*" | "/" | "^" | "<" | ">", Form<"succeeds">>
  & Record<"!" | "=", Form<"holds">>
  & Record<"&&" | "||" | ".", Form<"value">>;
type Form<Key extends string> = Extract<Meaning, Record<Key, unknown>>;

export const OPERATORS: Meanings = {
  "hd": half("hd"),
  "tl": half("tl"),
  "!": { holds: (a) => `(${a}===null)` },
  "+": arithmetic("+", `<=${SAFE}`),
  "-": arithmetic("-", ">=0"),
  "*": arithmetic("*", `<=${SAFE}`),
  "/": {
    // A rounded quotient of safe integers never reaches the next whole number.
    succeeds: (a, b, t) =>
      `${b}!==0&&(${small(a, b)}&&(${t}=Math.floor(${a}/${b}),true)||${wide(a, "/", b, t)})`,
    needs: "numbers, and a divisor other than 0",
  },
  "^": {
    succeeds: (a, b, t) =>
      `${a}===null?(${t}=${b},true):${b}===null?(${t}=${a},true):(${t}=null,${same(a, b)})`,
    needs: "two equal values, or nil on one side",
  },
  "<": comparison("<"),
  ">": comparison(">"),
  "=": { holds: same },
  "&&": { value: (a, b) => `${a}===null?null:${b}` },
  "||": { value: (a, b) => `${a}??${b}` },
  ".": { value: (a, b) => `{hd:${a},tl:${b}}` },
};

/** The code for the value that stands for a condition's outcome. */
export function truthValue(condition: string): string {
  return `${condition}?"true":null`;
}

function functionCode(meaning: Meaning): string {
  if ("holds" in meaning) return `(a,b)=>${truthValue(meaning.holds("a", "b"))}`;
  if ("value" in meaning) return `(a,b)=>(${meaning.value("a", "b")})`;
  return `(a,b)=>{let t;if(${meaning.succeeds("a", "b", "t")})return t}`;
}

const functions = new Function(
  ...Object.keys(RUNTIME),
  `return {${Object.entries(OPERATORS).map(([sign, m]) => `"${sign}":${functionCode(m)}`)}}`,
)(...Object.values(RUNTIME));

/** The prefix operators as functions, which return `undefined` where they fail. */
export const UNARY: Readonly<Record<UnaryOperator, (a: Value) => Value | undefined>> = functions;

/** The same for the infix operators. */
export const BINARY: Readonly<Record<BinaryOperator, (a: Value, b: Value) => Value | undefined>> =
  functions;

/** The operators that accept all values. */
export const TOTAL: ReadonlySet<string> = new Set(
  Object.entries(OPERATORS).flatMap(([sign, meaning]) => "succeeds" in meaning ? [] : sign),
);
