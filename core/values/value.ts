/** A pair of values. A list is a chain of pairs that ends in nil. */
export interface Pair {
  /** The left half. */
  readonly hd: Value;
  /** The right half. */
  readonly tl: Value;
}

/**
 * An S-expression: nil (`null`), an atom (a string), an integer, or a pair. An integer is a
 * `number` within ±(2^53 − 1) and a `bigint` beyond, so each value has one form.
 */
export type Value = null | string | number | bigint | Pair;

/** Values by variable name. */
export type Store = ReadonlyMap<string, Value>;

/** Whether a value is a pair. */
export function isPair(value: Value | undefined): value is Pair {
  return typeof value === "object" && value !== null;
}

/** Structural equality, without recursion. Compiled modules hold a copy of this function's text. */
export function equal(a: Value, b: Value): boolean {
  let later: Value[] | undefined;
  let seen: Map<Pair, Pair> | undefined;
  for (let forks = 0;;) {
    while (a !== b) {
      if (!isPair(a) || !isPair(b)) return false;
      if (a.hd !== b.hd) {
        if (!isPair(a.hd)) return false;
        // Shared halves can make a small value exponentially large as a tree.
        if (++forks > 1e5) {
          if (!seen || seen.size > 1e6) seen = new Map();
          if (seen.get(a) === b) break;
          seen.set(a, b);
        }
        (later ??= []).push(a.tl, b.tl);
        a = a.hd;
        b = b.hd;
      } else {
        a = a.tl;
        b = b.tl;
      }
    }
    if (!later?.length) return true;
    b = later.pop()!;
    a = later.pop()!;
  }
}
