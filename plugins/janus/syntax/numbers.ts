/** The kinds of integer, and how JavaScript holds each. */
import type { Integer, IntegerType, Program } from "./tree.ts";

/** A kind of integer. With neither `bits` nor `prime`, it is unbounded. */
export interface Numbers {
  /** For messages. */
  readonly name: string;
  /** The width at which it wraps. */
  readonly bits?: number;
  /** Whether half of that width's values are negative. */
  readonly signed?: boolean;
  /** The size of its field. */
  readonly prime?: number;
}

/** Unbounded, and ready to become any other kind: the type of a literal in a test. */
export const LITERAL: Numbers = { name: "a literal" };

/** The one type of the classic dialect. */
export const WORD: Numbers = { name: "a word of 32 bits", bits: 32, signed: true };

const FIXED = new Map<string, Numbers>(
  ["i", "u"].flatMap((sign) =>
    [8, 16, 32, 64].map((bits) => [sign + bits, { name: sign + bits, bits, signed: sign === "i" }])
  ),
);

/** The names of the types of integers. */
export const INTEGER_TYPES: readonly string[] = ["int", ...FIXED.keys()];

/** What each type means in a program. Equal types are the same object. */
export function numbersIn({ dialect, bits, prime }: Program): (type: IntegerType) => Numbers {
  const int = dialect === "classic" ? WORD : { name: "int", bits, signed: true, prime };
  return (type) => FIXED.get(type) ?? int;
}

/**
 * How generated code holds a kind: a `word` of up to 32 bits is a `number`, a `wide` one is always a
 * `bigint`, and an `exact` one is an `Integer`.
 */
export function formOf({ bits }: Numbers): "word" | "wide" | "exact" {
  return bits === undefined ? "exact" : bits > 32 ? "wide" : "word";
}

/** The least and the greatest value, unless the kind is unbounded. */
export function rangeOf({ bits, signed, prime }: Numbers): [bigint, bigint] | undefined {
  if (prime) return [0n, BigInt(prime - 1)];
  if (bits === undefined) return undefined;
  const count = 1n << BigInt(bits), least = signed ? -count / 2n : 0n;
  return [least, least + count - 1n];
}

/** A value as JavaScript, in the form of its kind. */
export function numberCode(value: Integer, type: Numbers): string {
  const digits = typeof value === "bigint" || formOf(type) === "wide" ? `${value}n` : `${value}`;
  return value < 0 ? `(${digits})` : digits;
}
