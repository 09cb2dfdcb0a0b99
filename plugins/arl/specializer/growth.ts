import { isPair, type Place, type Value } from "../../kit/mod.ts";
import { isNumber } from "../mod.ts";
import { type InternedPair, Interner, type StaticStore } from "./interner.ts";

/** Thrown to start again with more dynamic variables. */
export class Growing {
  constructor(readonly variables: readonly string[], readonly most: number, readonly at?: Place) {}
}

/** Adds a fact for each cell that has none. Cells come after their halves, so one pass does it. */
function extendFacts<T>(
  cells: readonly InternedPair[],
  facts: T[],
  fact: (cell: InternedPair) => T,
): void {
  while (facts.length < cells.length) facts.push(fact(cells[facts.length]));
}

function sizeIn(sizes: readonly number[], value: Value): number {
  return isPair(value) ? sizes[(value as InternedPair).id] : 0;
}

function measureSizes(cells: readonly InternedPair[], sizes: number[]): void {
  extendFacts(cells, sizes, ({ hd, tl }) => 1 + sizeIn(sizes, hd) + sizeIn(sizes, tl));
}

/**
 * Finds static variables that keep growing under dynamic control. A value is new if it holds a
 * number found in neither the program nor the static input, or has more cells than both together.
 * Values that are not new are finitely many, so a large machine's states never count as growth.
 */
export class GrowthWatch {
  readonly #numbers = new Set<Value>();
  readonly #cellsKnown: number;
  readonly #sizes: number[] = [];
  readonly #foreign: boolean[] = [];
  /** For each dynamic `if` and each slot, the new values seen there. */
  readonly #seen: Set<Value>[][] = [];
  /** The stores with new values at each `if`, until they pass the bound: sets take far more room. */
  readonly #early: StaticStore[][] = [];
  readonly #first: StaticStore[] = [];
  /** The slots that were found to grow, with their first values. Only a survey goes on after that. */
  readonly #grown: [slot: number, first: Value][] = [];

  constructor(
    known: readonly Value[],
    readonly interner: Interner,
    readonly mostNewValues: number,
  ) {
    const own = new Interner();
    const roots = known.map((value) => own.value(value));
    for (const root of roots) if (isNumber(root)) this.#numbers.add(root);
    for (const { hd, tl } of own.cells) {
      if (isNumber(hd)) this.#numbers.add(hd);
      if (isNumber(tl)) this.#numbers.add(tl);
    }
    const sizes: number[] = [];
    measureSizes(own.cells, sizes);
    this.#cellsKnown = roots.reduce<number>((sum, root) => sum + sizeIn(sizes, root), 0);
  }

  /** Notes the store at the dynamic `if` of a block, and throws `Growing` if that is due. */
  visit(block: number, store: StaticStore, at?: Place): void {
    if (this.isOvergrown(store)) throw new Growing([], this.mostNewValues);
    this.#first[block] ??= store;
    if (!store.values.some((value) => this.#isNew(value))) return;
    if (this.#seen[block]) return this.#judge(block, store, at);
    const early = this.#early[block] ??= [];
    if (early.push(store) <= this.mostNewValues) return;
    for (const store of early.splice(0)) this.#judge(block, store, at);
  }

  /** Whether a variable that is known to grow has moved on from its first value. */
  isOvergrown({ values }: StaticStore): boolean {
    return this.#grown.some(([slot, first]) => values[slot] !== first);
  }

  #judge(block: number, { names, values }: StaticStore, at?: Place): void {
    const seen = this.#seen[block] ??= [], most = this.mostNewValues;
    const growing = names.filter((_, slot) =>
      this.#isNew(values[slot]) && (seen[slot] ??= new Set()).add(values[slot]).size > most &&
      this.#grown.push([slot, this.#first[block].values[slot]])
    );
    if (growing.length > 0) throw new Growing(growing, most, at);
  }

  #isNew(value: Value): boolean {
    const { cells } = this.interner;
    if (this.#sizes.length < cells.length) {
      measureSizes(cells, this.#sizes);
      extendFacts(cells, this.#foreign, ({ hd, tl }) => this.#isForeign(hd) || this.#isForeign(tl));
    }
    return this.#isForeign(value) || sizeIn(this.#sizes, value) > this.#cellsKnown;
  }

  #isForeign(value: Value): boolean {
    return isPair(value)
      ? this.#foreign[(value as InternedPair).id]
      : isNumber(value) && !this.#numbers.has(value);
  }
}
