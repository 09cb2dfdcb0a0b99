import { narrow } from "../../kit/mod.ts";

/** A state or a symbol: any ARL value but nil and pairs. */
export type Name = string | number | bigint;

/** What a name may be made of without double quotes. */
export const BARE = /[^\s/|:,"“”\p{C}]+/uy;
const NUMERAL = /^(0|[1-9]\d{0,19})$/;

/** The name that a bare word stands for: a number, if it is written as ARL would print one. */
export function nameOf(word: string): Name {
  if (word.length === 1) return word >= "0" && word <= "9" ? +word : word;
  if (!NUMERAL.test(word)) return word;
  if (word.length < 16) return Number(word);
  return BigInt(word) < 2n ** 64n ? narrow(BigInt(word)) : word;
}

/** A name as machine files write it. */
export function printName(name: Name): string {
  if (typeof name !== "string") return `${name}`;
  BARE.lastIndex = 0;
  const bare = BARE.test(name) && BARE.lastIndex === name.length && name !== "_" && name !== "nil";
  return bare && nameOf(name) === name ? name : JSON.stringify(name);
}

/** Numbers in their order, then atoms in theirs. */
export function compareNames(a: Name, b: Name): number {
  return +(typeof a === "string") - +(typeof b === "string") || +(a > b) - +(a < b);
}

export function isName(value: unknown): value is Name {
  return typeof value === "string" || typeof value === "number" || typeof value === "bigint";
}
