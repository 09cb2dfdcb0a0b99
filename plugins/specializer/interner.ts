/**
 * Gives equal static values one identity, so that stores are compared without walking their lists.
 * Static code builds ordinary pairs; they are interned only when a store is looked up, and the
 * result replaces them, so each pair is walked at most once.
 */
import { isPair, type Origin, type Pair, type Value } from "../../core/mod.ts";

/** An interned pair. */
export class Cell implements Pair {
  /** The first cell that was made with this one as its tail. Lists are mostly rebuilt as they were. */
  parent: Cell | null = null;

  constructor(
    readonly hd: Value,
    readonly tl: Value,
    readonly id: number,
    readonly next: Cell | null,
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
  readonly cells: Cell[] = [];
  readonly #cellsByHash = new Map<number, Cell>();
  readonly #storesByHash = new Map<number, StaticStore>();
  readonly #codes = new Map<string | bigint, number>();
  #stores = 0;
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

  #fresh(value: Value): value is Pair {
    return isPair(value) && !(value instanceof Cell && this.cells[value.id] === value);
  }

  #code(value: Value): number {
    if (typeof value === "object") return value === null ? -1 : (value as Cell).id << 2;
    if (typeof value === "number") return value << 2 | 1;
    let code = this.#codes.get(value);
    if (code === undefined) this.#codes.set(value, code = this.#codes.size << 2 | 2);
    return code;
  }

  #cons(hd: Value, tl: Value): Cell {
    if (isPair(tl)) {
      const { parent } = tl as Cell;
      if (parent === null) return (tl as Cell).parent = this.#add(hd, tl, null);
      if (parent.hd === hd) return parent;
    }
    const hash = mix(mix(1, this.#code(hd)), this.#code(tl));
    const first = this.#cellsByHash.get(hash) ?? null;
    for (let cell = first; cell; cell = cell.next) {
      if (cell.hd === hd && cell.tl === tl) return cell;
    }
    const cell = this.#add(hd, tl, first);
    this.#cellsByHash.set(hash, cell);
    return cell;
  }

  #add(hd: Value, tl: Value, next: Cell | null): Cell {
    const cell = new Cell(hd, tl, this.cells.length, next);
    this.cells.push(cell);
    return cell;
  }
}
