/** Ways to make values and to take them apart. */
import { isPair, type Value } from "../../core/mod.ts";

/** The one form of a number. */
export function narrow(n: bigint): number | bigint {
  return -9007199254740991n <= n && n <= 9007199254740991n ? Number(n) : n;
}

/** The list of `items`, which ends in `tail`. */
export function list(items: readonly Value[], tail: Value = null): Value {
  for (let i = items.length - 1; i >= 0; i--) tail = { hd: items[i], tl: tail };
  return tail;
}

/** The items of a list, and what it ends in: nil, if it is a proper list. */
export function unlist(value: Value): { items: Value[]; tail: Value } {
  const items: Value[] = [];
  for (; isPair(value); value = value.tl) items.push(value.hd);
  return { items, tail: value };
}
