/** Free cells on both sides of the input at the start. */
const MARGIN = 256;
/** What a cell comes to when a run's result is handed over, as an array and as a list. */
const BYTES_PER_CELL = 32;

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
    this.head = this.#origin = MARGIN;
    this.cells = this.#allocate(input.length + 2 * MARGIN);
    input.forEach((symbol, i) => this.cells[this.head + offset + i] = this.code(symbol));
  }

  code(symbol: Name): number {
    return this.#codes.get(symbol)!;
  }

  /** The bytes that `makeRoom` commits the run to; 0 while the head is inside the array. */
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

  contents(reach = Infinity): { first: number; head: number; cells: Name[] } {
    this.makeRoom();
    let from = Math.max(0, this.head - reach),
      to = Math.min(this.cells.length - 1, this.head + reach);
    while (from < this.head && this.cells[from] === 0) from++;
    while (to > this.head && this.cells[to] === 0) to--;
    const cells = new Array<Name>(to - from + 1);
    for (let i = from; i <= to; i++) cells[i - from] = this.symbols[this.cells[i]];
    return { first: from - this.#origin, head: this.head - this.#origin, cells };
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
