/** The state of one specialization. */
import { type Fault, type Limits, type Place, VolteError, Watch } from "../../kit/mod.ts";
import {
  binary,
  type Declaration,
  type Expression,
  literal,
  type Procedure,
  type Statement,
} from "../mod.ts";
import { type Cell, cellsOf, Memory, type Part } from "./memory.ts";
import type { Source } from "./source.ts";
import { Writer } from "./writer.ts";

/** The work that all unrolling and unfolding may take, for each turn that one loop may. */
const WORK_PER_TURN = 50;

/** What the names of a procedure stand for. */
export class Frame {
  readonly scope = new Map<string, Declaration>();
  readonly parts = new Map<string, Part>();

  bind(declared: Declaration, part: Part): void {
    this.scope.set(declared.name, declared);
    this.parts.set(declared.name, part);
  }

  unbind({ name }: Declaration): void {
    this.scope.delete(name);
    this.parts.delete(name);
  }
}

export class Job {
  readonly memory = new Memory();
  /** The residual's procedures but for its entry. Some may be left over from abandoned attempts. */
  readonly procedures = new Map<string, Procedure>();
  readonly procedureNames: Set<string>;
  writer: Writer;
  /** Whether no run gets past what has been written. */
  dead = false;
  /** The unknown tests round the present statement. */
  guards = 0;
  /** The statements and calls round it. */
  depth = 0;
  readonly #notes = new Map<string, Fault>();
  readonly #suffixes = new Map<string, number>();
  readonly #watch: Watch;
  #work = 0;
  #nextLook = 0;

  /** A loop is unrolled for at most `unroll` turns. Local variables named in `dynamic` are unknown. */
  constructor(
    readonly source: Source,
    readonly unroll: number,
    readonly dynamic: readonly string[],
    limits: Limits,
  ) {
    this.writer = new Writer(source);
    this.procedureNames = new Set(["main", source.program.entry]);
    this.#watch = new Watch(limits);
  }

  get notes(): Fault[] {
    return [...this.#notes.values()];
  }

  note(message: string, at?: Place, hint?: string): void {
    this.#notes.set(`${at?.offset} ${message}`, { message, at, hint });
  }

  /** Tells the first place at which a variable is given up. */
  noteUnknown({ name, at: declared }: Declaration, where: string, at?: Place): void {
    const message = `${name} becomes unknown in this ${where}`;
    this.#notes.getOrInsert(`${declared?.offset} ${name}`, { message, at });
  }

  /** From then on, each loop stays a loop and each call a call. That is why specializing ends. */
  get exhausted(): boolean {
    return this.#work > WORK_PER_TURN * this.unroll;
  }

  charge(work: number): void {
    if ((this.#work += work) < this.#nextLook) return;
    this.#nextLook = Math.min(this.#work + 4096, this.#watch.limits.steps + 1);
    const fault = this.#watch.passed(this.#work);
    if (fault) throw new VolteError(fault, "limit");
  }

  /** A name for a new procedure. */
  procedureName(wanted: string): string {
    const taken = this.procedureNames;
    let name = wanted, suffix = this.#suffixes.get(wanted) ?? 2;
    while (taken.has(name)) name = `${wanted}_${suffix++}`;
    this.#suffixes.set(wanted, Math.max(suffix - 1, 2));
    taken.add(name);
    return name;
  }

  /** Returns a way back to the present. */
  save(): () => void {
    const { writer, guards, depth, memory } = this;
    const { mark } = memory, { length } = writer.statements;
    return () => {
      Object.assign(this, { writer, guards, depth, dead: false });
      memory.undo(mark);
      writer.statements.length = length;
    };
  }

  emit(s: Statement): void {
    this.writer.statements.push(s);
  }

  /** Hands a cell over to the residual. */
  lift(cell: Cell): void {
    if (cell.value === undefined) return;
    for (const s of this.writer.setting(cell)) this.emit(s);
    if (!cell.owner.constant) this.memory.set(cell, undefined);
  }

  liftAll(part: Part): void {
    part.variable.used = true;
    if (part.variable.constant) return;
    const cells = cellsOf(part);
    this.charge(cells.length >> 4);
    for (const cell of cells) this.lift(cell);
  }

  /** Writes a failure. Its cause names nothing, since residuals are compared but for their names. */
  fail(cause: string, at?: Place): void {
    this.emit(this.#error(cause, at));
    this.dead = true;
  }

  #error(cause: string, at?: Place): Statement {
    return { kind: "error", text: this.source.classic ? cause.replaceAll(" ", "_") : cause, at };
  }

  /** Writes an assertion, unless it is known to hold. */
  assert(test: Expression | boolean, wanted: boolean, at?: Place): void {
    const cause = "an assertion does not hold";
    if (typeof test === "boolean") {
      if (test !== wanted) this.fail(cause, at);
    } else if (this.source.classic) {
      const entry = { test: wanted ? binary("=", test, literal(0)) : test, at };
      const exit = { test: literal(0), at };
      this.emit({ kind: "if", entry, yes: [this.#error(cause, at)], no: [], exit });
    } else {
      const negated: Expression = { kind: "unary", operator: "!", operand: test };
      this.emit({ kind: "assert", test: wanted ? test : negated, at });
    }
  }
}
