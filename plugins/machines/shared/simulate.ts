/** The simulator of every kind of Turing machine, for any number of tapes. */
import {
  type Fault,
  type Limits,
  MEGABYTE,
  type Place,
  type TapeMoment,
  type Tracer,
  Watch,
} from "../../kit/mod.ts";
import { Tape } from "./tape.ts";

/** What a rule does, with one entry a tape. */
export interface Transition<Name> {
  readonly write: readonly Name[];
  /** -1, 0 or 1. */
  readonly move: readonly number[];
  readonly to: Name;
  readonly rule: { readonly at?: Place };
}

/** A machine's finite control. States and symbols are compared by identity. */
export interface Control<Name, A extends Transition<Name> = Transition<Name>> {
  readonly start: Name;
  readonly blank: Name;
  /** For each tape, all that the rules may write there. */
  readonly alphabets: readonly ReadonlySet<Name>[];
  /** What to do on these symbols; nothing if the machine stops. It is asked once for each case. */
  next(state: Name, symbols: readonly Name[]): A | undefined;
}

/** How a trace shows a machine. */
export interface Tracing<Name, A> {
  readonly trace: Tracer<TapeMoment>;
  readonly symbol: (symbol: Name) => string;
  readonly action: (action: A) => string;
}

/** The fields of an entry in the table. With more tapes, it leads on to a row for the next tape. */
const NEXT = 0, WRITE = 1, MOVE = 2, ACTION = 3, ENTRY = 4;
/** Steps in one call of an inner loop. V8 makes better code for a function that is called often. */
const BURST = 1 << 14;
/** Cells on each side of a head that a trace shows, and that are shown of a run without a result. */
const VIEW = 100, NEAR = 20;

/**
 * A run in progress. The control is tabulated as it is met, into one typed array with a row for
 * each state, so large machines cost only what they use and wildcards cost nothing per step.
 */
export class Simulation<Name, A extends Transition<Name> = Transition<Name>> {
  steps = 0;
  readonly tapes: Tape<Name>[];
  #table = new Int32Array(1024);
  #size = ENTRY;
  #row: number;
  readonly #rows = new Map<Name, number>();
  readonly #states = new Map<number, Name>();
  readonly #actions: A[] = [];
  /** For several tapes: a symbol and a move for each tape of each action. */
  readonly #effects: number[] = [];

  /** Each head starts `offset` cells to the left of its input. */
  constructor(
    readonly control: Control<Name, A>,
    inputs: readonly (readonly Name[])[],
    offset: number,
  ) {
    this.tapes = inputs.map((input, i) =>
      new Tape(control.blank, control.alphabets[i], input, offset)
    );
    this.#row = this.#rowOf(control.start);
  }

  get state(): Name {
    return this.#states.get(this.#row)!;
  }

  /** The symbols under the heads. */
  get symbols(): Name[] {
    return this.tapes.map((tape) => tape.symbols[tape.cells[tape.head] ?? 0]);
  }

  /** Each tape without the blanks at its ends, or with `afterHead`, from right of its head on. */
  contents(afterHead = false): Name[][] {
    return this.tapes.map((tape) => tape.contents(afterHead));
  }

  /** The cells near each head. A run that was stopped may have filled the memory with the rest. */
  get stretches(): Name[][] {
    return this.tapes.map((tape) => tape.view(NEAR).cells);
  }

  /** A line for each of those stretches, with the cell under the head in brackets. */
  showHeads(print: (symbol: Name) => string): string[] {
    return this.tapes.map((tape, i, all) => {
      const { first, head, cells } = tape.view(VIEW), at = head - first;
      const texts = cells.map((cell, i) => i === at ? `[${print(cell)}]` : print(cell));
      const from = Math.max(at - NEAR, 0), to = at + NEAR + 1;
      const near = [from > 0 && "…", ...texts.slice(from, to), to < texts.length && "…"];
      const which = all.length > 1 ? `head ${i + 1}` : "the head";
      return `Near ${which}: ${near.filter(Boolean).join(" ")}`;
    });
  }

  /** Runs until the machine stops, or returns the fault of a limit. */
  run(limits: Limits, tracing?: Tracing<Name, A>): Fault | undefined {
    const watch = new Watch(limits), first = tracing ? tracing.trace.from ?? 0 : Infinity;
    if (tracing && first === 0) this.#report(tracing);
    for (let table = this.#table;;) {
      let reserve = this.tapes.reduce((bytes, tape) => bytes + tape.growth, 0);
      if (table !== this.#table) reserve += 2 * (table = this.#table).byteLength;
      const fault = watch.passed(this.steps, reserve > MEGABYTE ? reserve : 0);
      if (fault) return fault;
      for (const tape of this.tapes) tape.makeRoom();
      const entry = this.#entry();
      if (entry < 0) return undefined;
      if (this.steps >= limits.steps) return watch.passed(this.steps + 1);
      const untraced = Math.max(first - 1 - this.steps, 1);
      const most = Math.min(BURST, limits.steps - this.steps, untraced) | 0;
      this.steps += this.tapes.length === 1 ? this.#runOne(most) : this.#runMany(most);
      if (tracing && this.steps >= first) {
        this.#report(tracing, this.#actions[this.#table[entry + ACTION]]);
      }
    }
  }

  #report({ trace, symbol, action }: Tracing<Name, A>, taken?: A): void {
    trace({
      steps: this.steps,
      label: `${this.state}`,
      action: taken ? action(taken) : "",
      at: taken?.rule.at,
      tapes: this.tapes.map((tape) => tape.view(VIEW)).map((view) => ({
        ...view,
        cells: view.cells.map((cell) => cell === this.control.blank ? "" : symbol(cell)),
      })),
    });
  }

  #runOne(most: number): number {
    const table = this.#table, [tape] = this.tapes, cells = tape.cells;
    // `| 0` lets V8 keep both in integer registers.
    let row = this.#row | 0, head = tape.head | 0, steps = 0;
    for (; steps < most && head >>> 0 < cells.length; steps++) {
      const entry = row + cells[head] * ENTRY, next = table[entry + NEXT];
      if (next === 0) break;
      cells[head] = table[entry + WRITE];
      head += table[entry + MOVE];
      row = next;
    }
    this.#row = row;
    tape.head = head;
    return steps;
  }

  #runMany(most: number): number {
    const table = this.#table, tapes = this.tapes, effects = this.#effects, count = tapes.length;
    for (let steps = 0; steps < most; steps++) {
      let row = this.#row, entry = 0;
      for (let i = 0; i < count; i++) {
        const { cells, head } = tapes[i];
        if (head >>> 0 >= cells.length) return steps;
        entry = row + cells[head] * ENTRY;
        row = table[entry + NEXT];
        if (row === 0) return steps;
      }
      for (let i = 0, at = table[entry + ACTION] * 2 * count; i < count; i++) {
        const tape = tapes[i];
        tape.cells[tape.head] = effects[at++];
        tape.head += effects[at++];
      }
      this.#row = row;
    }
    return most;
  }

  /** The entry for the current symbols, filled in if it is new; -1 if the machine stops. */
  #entry(): number {
    const tapes = this.tapes;
    let entry = this.#row + tapes[0].cells[tapes[0].head] * ENTRY;
    for (const tape of tapes.slice(1)) {
      const row = this.#table[entry + NEXT] || this.#allocate(tape);
      this.#table[entry + NEXT] = row;
      entry = row + tape.cells[tape.head] * ENTRY;
    }
    if (this.#table[entry + NEXT] !== 0) return entry;
    const action = this.control.next(this.state, this.symbols);
    if (!action) return -1;
    const effect = tapes.flatMap((tape, i) => [tape.code(action.write[i]), action.move[i]]);
    for (const field of effect) this.#effects.push(field);
    const fields = [this.#rowOf(action.to), effect[0], effect[1], this.#actions.push(action) - 1];
    this.#table.set(fields, entry);
    return entry;
  }

  #rowOf(state: Name): number {
    let row = this.#rows.get(state);
    if (row === undefined) {
      this.#rows.set(state, row = this.#allocate(this.tapes[0]));
      this.#states.set(row, state);
    }
    return row;
  }

  #allocate(tape: Tape<Name>): number {
    const row = this.#size;
    this.#size += tape.symbols.length * ENTRY;
    if (this.#size > this.#table.length) {
      const old = this.#table;
      (this.#table = new Int32Array(2 * this.#size)).set(old);
    }
    return row;
  }
}
