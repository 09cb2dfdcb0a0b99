/**
 * Tells which part of a program its interpreter is working on. A _part_ is a list or a pair that
 * starts with an atom, such as (add . 5). A reversible interpreter takes a part apart to run it, and
 * puts it together again afterwards. So the parts at hand are those that no variable holds whole.
 *
 * Each part gets a weight, its hash. What the variables lack of the program's weight is the sum
 * along the way down to the part at hand, and that sum is looked up.
 */
import { isPair, type Pair, type Value } from "../kit/mod.ts";

/** A part, and the one that it lies in. */
export interface Part {
  readonly value: Pair;
  readonly outer?: Part;
}

function hashOf(value: Exclude<Value, Pair>): number {
  let hash = typeof value === "string" ? 1 : 2;
  for (const char of `${value}`) hash = Math.imul(hash ^ char.codePointAt(0)!, 0x01000193);
  return hash;
}

/** Folds values from their leaves up, each pair once. */
class Fold {
  readonly #done = new WeakMap<Pair, number>();

  constructor(
    readonly leaf: (value: Exclude<Value, Pair>) => number,
    readonly node: (hd: number, tl: number, pair: Pair) => number,
  ) {}

  /** Nothing, if that would take more than `most` new pairs. */
  of(value: Value, most = Infinity): number | undefined {
    const known = (v: Value): number | undefined => isPair(v) ? this.#done.get(v) : this.leaf(v);
    for (const open = known(value) === undefined ? [value as Pair] : []; open.length > 0;) {
      const pair = open.at(-1)!, hd = known(pair.hd), tl = known(pair.tl);
      if (hd !== undefined && tl !== undefined) {
        this.#done.set(open.pop()!, this.node(hd, tl, pair));
      } else if (most-- === 0) return undefined;
      else open.push((hd === undefined ? pair.hd : pair.tl) as Pair);
    }
    return known(value);
  }
}

export class Parts {
  readonly #hashes = new Fold(hashOf, (hd, tl) => {
    const mixed = Math.imul(hd ^ hd >>> 15, 0x21f0aaad) + Math.imul(tl ^ tl >>> 13, 0x735a2d97);
    return (mixed ^ mixed >>> 16) >>> 0;
  });
  readonly #weights = new Fold(() => 0, (hd, tl, pair) => {
    const hash = this.#hashes.of(pair)!;
    return hd + tl + (this.#byHash.has(hash) ? hash : 0);
  });
  readonly #byHash = new Map<number, Part>();
  readonly #byWay = new Map<number, Part>();
  readonly #total: number;
  #pairs = 0;

  /** `code` holds the values of the variables that make up the program. A list of instructions is no part. */
  constructor(readonly code: readonly Value[], isList: boolean) {
    const open = code.map((value): [Value, number, Part?] => [value, 0]);
    for (let [value, way, outer] of open) {
      if (!isPair(value)) continue;
      if (typeof value.hd === "string" && !(isList && code.includes(value))) {
        const hash = this.#hashes.of(value)!;
        outer = { value, outer };
        this.#byHash.set(hash, outer);
        this.#byWay.set(way += hash, outer);
      }
      for (; isPair(value); value = value.tl, this.#pairs++) open.push([value.hd, way, outer]);
    }
    this.#total = this.#weigh(code);
  }

  /** A value much larger than the program is its data, and holds no part of it. */
  #weigh(values: readonly Value[]): number {
    const most = 100 * this.#pairs + 1e4;
    return values.reduce((sum: number, value) => sum + (this.#weights.of(value, most) ?? 0), 0);
  }

  /** The innermost part that is taken apart or, failing that, one that a variable holds by itself. */
  atHand(values: readonly Value[]): Part | undefined {
    const held = (value: Value): Part | undefined =>
      isPair(value) && !this.code.includes(value)
        ? this.#byHash.get(this.#hashes.of(value, this.#pairs) ?? -1)
        : undefined;
    return this.#byWay.get(this.#total - this.#weigh(values)) ?? values.map(held).find(Boolean);
  }
}
