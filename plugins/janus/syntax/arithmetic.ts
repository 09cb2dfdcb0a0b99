import type { Integer } from "./tree.ts";

/** An operation on two integers. */
export type Exact = (a: Integer, b: Integer) => Integer;

/** What the code of the operators calls where plain numbers do not suffice. */
export interface Arithmetic
  extends Record<"add" | "sub" | "mul" | "div" | "mod" | "and" | "or" | "xor", Exact> {
  /** The one form of an integer. */
  fit(n: bigint): Integer;
  /** a × 2^b. */
  shl: Exact;
  /** a ÷ 2^b, rounded down. */
  shr: Exact;
  /** a^b. */
  pow: Exact;
  /** a^b modulo `modulus`. */
  powMod(a: Integer, b: Integer, modulus: Integer): bigint;
}

/**
 * Exact arithmetic. `charge` hears the size in bits of each huge number, if possible before it is
 * made, and may throw. Compiled modules hold this function's text.
 */
export function arithmetic(charge: (bits: number) => void): Arithmetic {
  const SMALL = 4096, WORD = 2 ** 32;
  const weighed = (n: bigint): bigint => {
    let bits = SMALL;
    while (BigInt.asIntN(bits, n) !== n) bits *= 2;
    if (bits > SMALL) charge(bits);
    return n;
  };
  const fit = (n: bigint): Integer =>
    n <= 9007199254740991n && n >= -9007199254740991n ? Number(n) : weighed(n);
  const high = (n: number): number => Math.floor(n / WORD);
  const join = (high: number, low: number): Integer => {
    const n = high * WORD + (low >>> 0);
    return n < -9007199254740991 ? BigInt(n) : n;
  };
  const expect = (bits: number): void => bits > SMALL ? charge(bits) : undefined;
  return {
    fit,
    add: (a, b) => fit(BigInt(a) + BigInt(b)),
    sub: (a, b) => fit(BigInt(a) - BigInt(b)),
    mul: (a, b) => fit(BigInt(a) * BigInt(b)),
    div(a, b) {
      const x = weighed(BigInt(a)), y = BigInt(b);
      return fit(x < 0 !== y < 0 && x % y !== 0n ? x / y - 1n : x / y);
    },
    mod(a, b) {
      if (typeof a === "number" && typeof b === "number") {
        const rest = a % b + 0;
        return rest !== 0 && rest < 0 !== b < 0 ? rest + b : rest;
      }
      const rest = weighed(BigInt(a)) % BigInt(b);
      return fit(rest !== 0n && rest < 0 !== b < 0 ? rest + BigInt(b) : rest);
    },
    and: (a, b) =>
      typeof a === "number" && typeof b === "number"
        ? join(high(a) & high(b), a & b)
        : fit(BigInt(a) & BigInt(b)),
    or: (a, b) =>
      typeof a === "number" && typeof b === "number"
        ? join(high(a) | high(b), a | b)
        : fit(BigInt(a) | BigInt(b)),
    xor: (a, b) =>
      typeof a === "number" && typeof b === "number"
        ? join(high(a) ^ high(b), a ^ b)
        : fit(BigInt(a) ^ BigInt(b)),
    shl(a, b) {
      if (a === 0) return 0;
      expect(Number(b));
      return fit(BigInt(a) << BigInt(b));
    },
    shr: (a, b) => fit(BigInt(a) >> BigInt(b)),
    pow(a, b) {
      if (a >= -1 && a <= 1) return b === 0 || (a === -1 && BigInt(b) % 2n === 0n) ? 1 : a;
      expect(Number(b) * ((a < 0 ? -a : a).toString(2).length - 1));
      return fit(BigInt(a) ** BigInt(b));
    },
    powMod(a, b, modulus) {
      const m = BigInt(modulus);
      let result = 1n;
      for (let x = BigInt(a), n = BigInt(b); n > 0; n >>= 1n, x = x * x % m) {
        if (n & 1n) result = result * x % m;
      }
      return result;
    },
  };
}

/** The names of the members of `Arithmetic`. */
export const HELPERS: readonly string[] = Object.keys(arithmetic(() => {}));

/**
 * The classic dialect's fractional product: `a` counts as a fraction of 2^31. Each partial product
 * is rounded on its own, and the result is negative if either factor is.
 */
export function fraction(a: number, b: number): number {
  const size = Math.abs(b);
  let sum = 0;
  for (let bits = Math.abs(a) & 0x7fffffff; bits !== 0; bits &= bits - 1) {
    sum = sum + (size >>> Math.clz32(bits & -bits)) | 0;
  }
  return a < 0 || b < 0 ? -sum | 0 : sum;
}
