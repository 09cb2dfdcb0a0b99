/** Does the work of a series of replacements in as few as possible. */
import { equal, isPair, type Value } from "../../kit/mod.ts";
import { constant, pair, type Pattern, type Provenance, substitute } from "../mod.ts";
import type { Shape } from "./shapes.ts";

/** A variable that has no name yet. It holds one value, and what updates make of that. */
export class Cell {
  readonly kind = "variable";
  /** The pattern that has taken its place on the left of a replacement. */
  refined?: Pattern;
  /** The cell whose name would suit it: a list's, for that list with one item more or less. */
  heir?: Cell;
  /** Whether all that is left to do with it is to see, at the exit, that it is nil. */
  loose = false;

  /** `name` is only a suggestion. */
  constructor(readonly name: string = "t") {}
}

/** One replacement, as pairs of patterns that are matched at once. */
export interface Move {
  readonly kind: "move";
  readonly halves: [left: Pattern, right: Pattern][];
  readonly by: Provenance;
}

/** A stored value as a pattern over cells. */
interface Term {
  readonly pattern: Pattern;
  /** The first move of the series that can use it. Above 0 if a move of the series makes a part. */
  readonly ready: number;
  /** Its height. For a cell that a move of the series makes, its depth in that move's pattern. */
  readonly depth: number;
  readonly by?: Provenance;
  readonly halves?: readonly [Term, Term];
}

function leaf(pattern: Pattern, by?: Provenance): Term {
  return { pattern, ready: 0, depth: 0, by };
}

function expanded(pattern: Pattern): Pattern {
  const expand = (cell: Pattern): Pattern =>
    (cell as Cell).refined ? expanded((cell as Cell).refined!) : cell;
  return substitute(pattern, expand) as Pattern;
}

function lastCell(pattern: Pattern): Cell | undefined {
  return pattern.kind === "binary"
    ? lastCell(pattern.right)
    : pattern instanceof Cell
    ? pattern
    : undefined;
}

/**
 * A replacement builds, and then takes apart. So what is taken apart in one move can be built
 * into something else only in the next, and all other work goes into the first move that can do it.
 */
export class Moves {
  readonly #cells = new Map<Shape, Cell>();
  /** The stored values that this series has touched, and that still exist. */
  readonly #terms = new Map<Shape, Term>();
  #moves: Move[] = [];

  constructor(readonly deepest: number) {}

  /** The cell of a stored value, between two series. */
  cell(shape: Shape): Cell {
    return this.#cells.getOrInsertComputed(shape, () => new Cell(shape.name));
  }

  assign(shape: Shape, cell: Cell): void {
    this.#cells.set(shape, cell);
  }

  make(shape: Shape, by: Provenance): void {
    if (shape.value !== undefined) {
      for (let open = [shape], part; (part = open.pop());) {
        if (part.stored) this.#terms.set(part, leaf(constant(part.value!), by));
        else if (part.halves) open.push(...part.halves);
      }
    } else if (shape.stored) {
      const [hd, tl] = shape.halves!.map((half) => {
        const term = this.#take(half);
        const tall = term.halves && term.depth >= this.deepest;
        return tall ? this.#receive(term, by, half.name) : term;
      });
      this.#terms.set(shape, {
        pattern: pair(hd.pattern, tl.pattern),
        ready: Math.max(hd.ready, tl.ready),
        depth: 1 + Math.max(hd.halves ? hd.depth : 0, tl.halves ? tl.depth : 0),
        by,
        halves: [hd, tl],
      });
    }
  }

  open(shape: Shape, halves: readonly [Shape, Shape], by: Provenance): void {
    if (!shape.stored) return;
    const term = this.#take(shape), { pattern } = term;
    let parts = term.halves;
    if (pattern.kind === "constant" && isPair(pattern.value)) {
      parts = [leaf(constant(pattern.value.hd), by), leaf(constant(pattern.value.tl), by)];
    } else if (!parts) {
      const { pattern: cell, ready, depth } = this.#onTheLeft(term, by);
      const [hd, tl] = halves.map(({ name }) => new Cell(name));
      tl.heir = (cell as Cell).heir;
      (cell as Cell).refined = pair(hd, tl);
      parts = [{ pattern: hd, ready, depth: depth + 1 }, { pattern: tl, ready, depth: depth + 1 }];
    }
    this.#terms.set(halves[0], parts[0]).set(halves[1], parts[1]);
  }

  /** With `atExit`, no step follows, so the exit itself can see that a cell is nil. */
  match(shape: Shape, value: Value, by: Provenance, atExit: boolean): void {
    if (!shape.stored) return;
    const term = this.#take(shape), { pattern } = term;
    if (pattern.kind === "constant" && equal(pattern.value, value)) return;
    if (atExit && value === null && pattern instanceof Cell && term.ready === 0) {
      pattern.loose = true;
    } else (this.#onTheLeft(term, by).pattern as Cell).refined = constant(value);
  }

  /**
   * Ends the series: each stored value is then in a cell. Nil takes no work, as a new cell holds
   * it.
   */
  finish(): Move[] {
    for (const [shape, term] of this.#terms) {
      const { pattern } = term;
      if (pattern.kind === "constant" && pattern.value === null) this.#cells.delete(shape);
      else {
        const cell = pattern instanceof Cell ? term : this.#receive(term, term.by!, shape.name);
        this.#cells.set(shape, cell.pattern as Cell);
      }
    }
    const moves = this.#moves;
    for (const { halves } of moves) for (const half of halves) half[0] = expanded(half[0]);
    if (this.#terms.size > 0) this.#terms.clear();
    this.#moves = [];
    return moves;
  }

  #take(shape: Shape): Term {
    if (!shape.stored) return leaf(constant(shape.value!));
    const term = this.#terms.get(shape);
    this.#terms.delete(shape);
    return term ?? leaf(this.cell(shape));
  }

  /** Puts a value into a new cell, by the first move that can. */
  #receive({ pattern, ready }: Term, by: Provenance, name?: string): Term {
    const cell = new Cell(name);
    cell.heir = lastCell(pattern);
    (this.#moves[ready] ??= { kind: "move", halves: [], by }).halves.push([cell, pattern]);
    return { pattern: cell, ready: ready + 1, depth: 0 };
  }

  /** The value as a cell on the left of a move, where a pattern can take its place. */
  #onTheLeft(term: Term, by: Provenance): Term {
    const isThere = term.pattern instanceof Cell && term.ready > 0 && term.depth < this.deepest;
    return isThere ? term : this.#receive(term, by);
  }
}
