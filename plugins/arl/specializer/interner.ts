/**
 * Gives equal static values one identity, so that stores are compared without walking their lists.
 * Static code builds ordinary pairs; they are interned only when a store is looked up, and the
 * result replaces them, so each pair is walked at most once.
 */
import type { Origin, Pair, Value } from "../../kit/mod.ts";

/** An interned pair. */
export class InternedPair implements Pair {
  /** The first pair that was made with this tail. It spares a look-up when a list is rebuilt. */
  parent: InternedPair | null = null;

  constructor(
    readonly hd: Value,
    readonly tl: Value,
    readonly id: number,
    readonly next: InternedPair | null,
    readonly owner: object,
  ) {}
}

/** An interned static store. */
export class StaticStore implements Origin {
  constructor(
    readonly names: readonly string[],
    readonly values: readonly Value[],
    readonly id: number,
    readonly next: StaticStore | null,
  ) {}
}

function mix(hash: number, code: number): number {
  hash = Math.imul(hash ^ code, 0x9e3779b1);
  return (hash ^ (hash >>> 15)) & 0x3fffffff;
}

export class Interner {
  /** Each cell comes after its halves. */
  readonly cells: InternedPair[] = [];
  readonly #cellsByHash = new Map<number, InternedPair>();
  readonly #storesByHash = new Map<number, StaticStore>();
  readonly #codes = new Map<string | bigint, number>();
  #stores = 0;
  /** Tells its own pairs from those of an earlier interner, which may come back as static input. */
  readonly #token = {};
  // The pairs that `value` is working on, and the finished tail of each whose head is under way.
  readonly #open: Pair[] = [];
  readonly #tails: (Value | undefined)[] = [];

  /** The store of the first slots, which are replaced by their interned values. */
  store(names: readonly string[], slots: unknown[]): StaticStore {
    const count = names.length;
    let hash = 0;
    for (let i = 0; i < count; i++) {
      let value = slots[i] as Value;
      if (this.#fresh(value)) slots[i] = value = this.value(value);
      hash = mix(hash, this.#code(value));
    }
    const first = this.#storesByHash.get(hash) ?? null;
    for (let store = first; store; store = store.next) {
      let i = 0;
      while (i < count && store.values[i] === slots[i]) i++;
      if (i === count) return store;
    }
    const store = new StaticStore(names, slots.slice(0, count) as Value[], this.#stores++, first);
    this.#storesByHash.set(hash, store);
    return store;
  }

  value(value: Value): Value {
    const open = this.#open, tails = this.#tails;
    let shared: Map<Pair, Value> | undefined;
    for (let forks = 0;;) {
      for (; this.#fresh(value); value = value.tl) {
        if (shared?.has(value)) {
          value = shared.get(value)!;
          break;
        }
        open.push(value);
        tails.push(undefined);
      }
      for (;;) {
        const top = open.length - 1;
        if (top < 0) return value;
        const pair = open[top], tail = tails[top];
        if (tail === undefined && this.#fresh(pair.hd)) {
          tails[top] = value;
          value = pair.hd;
          break;
        }
        value = tail === undefined ? this.#cons(pair.hd, value) : this.#cons(value, tail);
        // Shared halves can make a small value exponentially large as a tree.
        if (tail !== undefined && ++forks > 1e5) (shared ??= new Map()).set(pair, value);
        open.pop();
        tails.pop();
      }
    }
  }

  /** The interned pair of these halves if there is one, so that a list that is rebuilt stays interned. */
  pair(hd: Value, tl: Value): Pair {
    if (typeof tl === "object" && tl !== null) {
      if ((tl as InternedPair).owner !== this.#token) return { hd, tl };
      const { parent } = tl as InternedPair;
      if (parent === null) return { hd, tl };
      if (parent.hd === hd) return parent;
    }
    return !this.#fresh(hd) && this.#find(this.#hash(hd, tl), hd, tl) || { hd, tl };
  }

  #fresh(value: Value): value is Pair {
    return typeof value === "object" && value !== null &&
      (value as InternedPair).owner !== this.#token;
  }

  #hash(hd: Value, tl: Value): number {
    return mix(mix(1, this.#code(hd)), this.#code(tl));
  }

  #find(hash: number, hd: Value, tl: Value): InternedPair | null {
    let cell = this.#cellsByHash.get(hash) ?? null;
    while (cell && (cell.hd !== hd || cell.tl !== tl)) cell = cell.next;
    return cell;
  }

  #code(value: Value): number {
    if (typeof value === "object") return value === null ? -1 : (value as InternedPair).id << 2;
    if (typeof value === "number") return (value << 2 | 1) ^ Math.imul(value / 2 ** 30, 0x632be5ab);
    let code = this.#codes.get(value);
    if (code === undefined) this.#codes.set(value, code = this.#codes.size << 2 | 2);
    return code;
  }

  #cons(hd: Value, tl: Value): InternedPair {
    if (typeof tl === "object" && tl !== null) {
      const { parent } = tl as InternedPair;
      if (parent === null) return (tl as InternedPair).parent = this.#add(hd, tl, null);
      if (parent.hd === hd) return parent;
    }
    const hash = this.#hash(hd, tl);
    let cell = this.#find(hash, hd, tl);
    if (!cell) {
      this.#cellsByHash.set(hash, cell = this.#add(hd, tl, this.#cellsByHash.get(hash) ?? null));
    }
    return cell;
  }

  #add(hd: Value, tl: Value, next: InternedPair | null): InternedPair {
    const cell = new InternedPair(hd, tl, this.cells.length, next, this.#token);
    this.cells.push(cell);
    return cell;
  }
}
