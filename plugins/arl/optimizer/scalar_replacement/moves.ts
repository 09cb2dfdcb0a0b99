/** Does the work of a series of replacements in as few as possible. */
import { equal, isPair, type Value } from "../../../kit/mod.ts";
import { constant, pair, type Pattern, type Provenance, substitute } from "../../mod.ts";
import type { Shape } from "./shapes.ts";

/** A virtual register: a variable without a name yet. It holds one value, which updates may change. */
export class Register {
  readonly kind = "variable";
  /** The pattern that has taken its place on the left of a replacement. */
  matchedAs?: Pattern;
  /** A register whose name it should get: that of the same list before a push or a pop. */
  hint?: Register;
  /** Whether it only has to be nil at the end, which the exit checks without a step. */
  nilAtExit = false;

  /** `name` is only a suggestion. */
  constructor(readonly name: string = "t") {}
}

/** One replacement, as pairs of patterns that are matched at once. */
export interface ParallelMove {
  readonly kind: "move";
  readonly halves: [left: Pattern, right: Pattern][];
  readonly by: Provenance;
}

/** A stored value as a pattern over registers. */
interface Term {
  readonly pattern: Pattern;
  /** The first move of the series that can use it. Above 0 if a move of the series makes a part. */
  readonly ready: number;
  /** Its height. For a register that a move of the series makes, its depth in that move's pattern. */
  readonly depth: number;
  readonly by?: Provenance;
  readonly halves?: readonly [Term, Term];
}

function leaf(pattern: Pattern, by?: Provenance): Term {
  return { pattern, ready: 0, depth: 0, by };
}

function expanded(pattern: Pattern): Pattern {
  const expand = (register: Pattern): Pattern =>
    (register as Register).matchedAs ? expanded((register as Register).matchedAs!) : register;
  return substitute(pattern, expand) as Pattern;
}

function lastRegister(pattern: Pattern): Register | undefined {
  return pattern.kind === "binary"
    ? lastRegister(pattern.right)
    : pattern instanceof Register
    ? pattern
    : undefined;
}

/**
 * A replacement builds, and then takes apart. So what is taken apart in one move can be built
 * into something else only in the next, and all other work goes into the first move that can do it.
 */
export class MoveScheduler {
  readonly #registers = new Map<Shape, Register>();
  /** The stored values that this series has touched, and that still exist. */
  readonly #terms = new Map<Shape, Term>();
  #moves: ParallelMove[] = [];

  constructor(readonly maxDepth: number) {}

  /** The register of a stored value, between two series. */
  register(shape: Shape): Register {
    return this.#registers.getOrInsertComputed(shape, () => new Register(shape.name));
  }

  assign(shape: Shape, register: Register): void {
    this.#registers.set(shape, register);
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
        const tall = term.halves && term.depth >= this.maxDepth;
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
      const { pattern: register, ready, depth } = this.#onTheLeft(term, by);
      const [hd, tl] = halves.map(({ name }) => new Register(name));
      tl.hint = (register as Register).hint;
      (register as Register).matchedAs = pair(hd, tl);
      parts = [{ pattern: hd, ready, depth: depth + 1 }, { pattern: tl, ready, depth: depth + 1 }];
    }
    this.#terms.set(halves[0], parts[0]).set(halves[1], parts[1]);
  }

  /** With `atExit`, no step follows, so the exit itself can check that a register is nil. */
  match(shape: Shape, value: Value, by: Provenance, atExit: boolean): void {
    if (!shape.stored) return;
    const term = this.#take(shape), { pattern } = term;
    if (pattern.kind === "constant" && equal(pattern.value, value)) return;
    if (atExit && value === null && pattern instanceof Register && term.ready === 0) {
      pattern.nilAtExit = true;
    } else (this.#onTheLeft(term, by).pattern as Register).matchedAs = constant(value);
  }

  /** Ends the series, with each stored value in a register. A new register holds nil already. */
  finish(): ParallelMove[] {
    for (const [shape, term] of this.#terms) {
      const { pattern } = term;
      if (pattern.kind === "constant" && pattern.value === null) this.#registers.delete(shape);
      else {
        const register = pattern instanceof Register
          ? term
          : this.#receive(term, term.by!, shape.name);
        this.#registers.set(shape, register.pattern as Register);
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
    return term ?? leaf(this.register(shape));
  }

  /** Puts a value into a new register, by the first move that can. */
  #receive({ pattern, ready }: Term, by: Provenance, name?: string): Term {
    const register = new Register(name);
    register.hint = lastRegister(pattern);
    (this.#moves[ready] ??= { kind: "move", halves: [], by }).halves.push([register, pattern]);
    return { pattern: register, ready: ready + 1, depth: 0 };
  }

  /** The value as a register on the left of a move, where a pattern can take its place. */
  #onTheLeft(term: Term, by: Provenance): Term {
    const isThere = term.pattern instanceof Register && term.ready > 0 &&
      term.depth < this.maxDepth;
    return isThere ? term : this.#receive(term, by);
  }
}
