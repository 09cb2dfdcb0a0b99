import { isPair, type Place, type Value } from "../../kit/mod.ts";
import { isNumber } from "../mod.ts";
import { type Cell, Interner, type StaticStore } from "./interner.ts";

/** Thrown to start again with more dynamic variables. */
export class Growing {
  constructor(readonly variables: readonly string[], readonly at?: Place) {}
}

/** Extends `facts` to every cell. Cells come after their halves, so one pass does it. */
function measure<T>(cells: readonly Cell[], facts: T[], fact: (cell: Cell) => T): void {
  while (facts.length < cells.length) facts.push(fact(cells[facts.length]));
}

function sizeIn(sizes: readonly number[], value: Value): number {
  return isPair(value) ? sizes[(value as Cell).id] : 0;
}

function measureSizes(cells: readonly Cell[], sizes: number[]): void {
  measure(cells, sizes, ({ hd, tl }) => 1 + sizeIn(sizes, hd) + sizeIn(sizes, tl));
}

/**
 * Finds static variables that keep growing under dynamic control. A value is new if it holds a
 * number found in neither the program nor the static input, or has more cells than both together.
 */
export class GrowthWatch {
  readonly #numbers = new Set<Value>();
  readonly #cellsKnown: number;
  readonly #sizes: number[] = [];
  readonly #foreign: boolean[] = [];
  /** For each dynamic `if` and each slot, the new values seen there. */
  readonly #seen: Set<Value>[][] = [];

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
  visit(block: number, { names, values }: StaticStore, at?: Place): void {
    const { cells } = this.interner;
    measureSizes(cells, this.#sizes);
    measure(cells, this.#foreign, ({ hd, tl }) => this.#isForeign(hd) || this.#isForeign(tl));
    const seen = this.#seen[block] ??= [];
    const growing = names.filter((_, slot) => {
      const value = values[slot];
      const isNew = this.#isForeign(value) || sizeIn(this.#sizes, value) > this.#cellsKnown;
      return isNew && (seen[slot] ??= new Set()).add(value).size > this.mostNewValues;
    });
    if (growing.length > 0) throw new Growing(growing, at);
  }

  #isForeign(value: Value): boolean {
    return isPair(value)
      ? this.#foreign[(value as Cell).id]
      : isNumber(value) && !this.#numbers.has(value);
  }
}
