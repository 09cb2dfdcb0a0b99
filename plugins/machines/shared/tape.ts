import { IN_ARRAY, IN_LIST } from "./memory.ts";

/** Free cells on both sides of the input at the start. */
const MARGIN = 256;
/** The bytes of a cell in a run's result, which is made as a list and two arrays. */
const BYTES_PER_CELL = IN_LIST + 2 * IN_ARRAY;

/** A two-way infinite tape, as an array of symbol codes that grows. The blank's code is 0. */
export class Tape<Name> {
  /** The symbols, by code. */
  readonly symbols: Name[];
  cells: Uint8Array | Uint32Array;
  /** An index into `cells`. */
  head: number;
  /** The index at which the head started. */
  #origin: number;
  readonly #codes: Map<Name, number>;

  constructor(blank: Name, alphabet: Iterable<Name>, input: readonly Name[], offset: number) {
    const symbols = new Set([blank, ...alphabet]);
    for (const symbol of input) symbols.add(symbol);
    this.symbols = [...symbols];
    this.#codes = new Map(this.symbols.map((symbol, code) => [symbol, code]));
    this.head = this.#origin = MARGIN - offset;
    this.cells = this.#allocate(input.length + 2 * MARGIN);
    for (let i = 0; i < input.length; i++) this.cells[MARGIN + i] = this.code(input[i]);
  }

  code(symbol: Name): number {
    return this.#codes.get(symbol)!;
  }

  /** The bytes that the result may need once `makeRoom` has run; 0 while the head is inside the array. */
  get growth(): number {
    return this.head < 0 || this.head >= this.cells.length
      ? 2 * this.cells.length * BYTES_PER_CELL
      : 0;
  }

  makeRoom(): void {
    if (this.growth === 0) return;
    const old = this.cells, shift = this.head < 0 ? old.length : 0;
    (this.cells = this.#allocate(2 * old.length)).set(old, shift);
    this.head += shift;
    this.#origin += shift;
  }

  /** The symbols near the head, from the first to the last that is not blank or is under it. */
  view(reach: number): { first: number; head: number; cells: Name[] } {
    const { head, cells } = this;
    let from = head - reach, to = head + reach;
    while (from < head && !cells[from]) from++;
    while (to > head && !cells[to]) to--;
    return {
      first: from - this.#origin,
      head: head - this.#origin,
      cells: this.#slice(from, to + 1),
    };
  }

  /** Whether the head is on a blank, with only blanks to its left. */
  get inStandardPosition(): boolean {
    return this.first > this.head;
  }

  /** The symbols up to the last that is not blank: from the first such, or from right of the head. */
  contents(afterHead: boolean): Name[] {
    let end = this.cells.length;
    while (end > 0 && this.cells[end - 1] === 0) end--;
    return this.#slice(afterHead ? this.head + 1 : this.first, end);
  }

  /** The index of the first cell that is not blank. */
  get first(): number {
    const { cells } = this;
    for (let i = 0; i < cells.length; i++) if (cells[i] !== 0) return i;
    return Infinity;
  }

  #slice(from: number, end: number): Name[] {
    const symbols = new Array<Name>(Math.max(0, end - from));
    for (let i = from; i < end; i++) symbols[i - from] = this.symbols[this.cells[i] ?? 0];
    return symbols;
  }

  #allocate(length: number): Uint8Array | Uint32Array {
    return this.symbols.length <= 256 ? new Uint8Array(length) : new Uint32Array(length);
  }
}

/** The cells from the first to the last that is not blank. */
export function trimmed<Name>(cells: readonly Name[], blank: Name): Name[] {
  return withoutEnd(cells.slice(Math.max(0, cells.findIndex((cell) => cell !== blank))), blank);
}

/** The cells up to the last that is not blank. */
export function withoutEnd<Name>(cells: readonly Name[], blank: Name): Name[] {
  return cells.slice(0, cells.findLastIndex((cell) => cell !== blank) + 1);
}
