/** Runs generated code in slices, between which the limits are looked at. */
import type { Fault, Place, Value, Watch } from "../../kit/mod.ts";
import type { Block } from "../syntax/mod.ts";
import type { Chunk, Registers } from "./assembler.ts";
import type { BlockLine } from "./line.ts";

/** Generated code, and what its numbers stand for. */
export interface Code {
  /** The point of the entry. */
  readonly start: number;
  readonly stops: readonly StopSite[];
  /** The block that each point lies in. */
  readonly blockOf: readonly number[];
  readonly blocks: readonly Pick<Block, "label" | "at">[];
  /** The chunk that holds a point. */
  chunk(point: number): Chunk;
}

/** Gets a run further than its steps would, and changes no result. */
export interface Accelerator {
  /** The step from which it wants to see the run again. */
  readonly due: number;
  /** The steps that it has saved. */
  readonly skipped: number;
  /** Those steps less its own work. They do not count towards the limit. */
  readonly free: number;
  /** May move the run on to a later visit of this point. */
  visit(point: number): void;
}

/** A place in generated code where control ends. */
export interface StopSite extends BlockLine {
  /** Why the run fails; nothing at the exit. */
  readonly reason?: string;
  readonly at?: Place;
  /** Steps and jumps on the way here that the code has not yet counted. */
  readonly steps: number;
  readonly jumps: number;
}

/** The state of one run or one specialization. */
export interface Execution extends Registers {
  steps: number;
  totalJumps: number;
  /** The work that was done when the limits were last looked at. */
  checked: number;
  accelerator?: Accelerator;
  /** Present where equal values are kept as one object. Returns that object. */
  intern?(value: Value): Value;
}

/** The most steps between two looks at the limits. */
const SLICE = 1 << 16;

/** Runs from a point to a stop, or to the fault of a limit. */
export function execute(
  code: Code,
  machine: Execution,
  point: number,
  watch: Watch,
): StopSite | Fault {
  const { accelerator } = machine, most = watch.limits.steps;
  for (;;) {
    const free = accelerator?.free ?? 0, due = accelerator?.due ?? Infinity;
    const checkAt = Math.min(machine.checked + SLICE, most + 1) + free;
    const fuel = machine.fuel = Math.max(Math.min(checkAt, due) - machine.steps, 0) | 0;
    point = code.chunk(point)(machine, point);
    const stop = point < 0 ? code.stops[~point] : undefined;
    machine.steps += fuel - machine.fuel + (stop?.steps ?? 0);
    machine.totalJumps += machine.jumps + (stop?.jumps ?? 0);
    machine.jumps = 0;
    const fault = machine.steps >= checkAt && watch.passed(machine.checked = machine.steps - free);
    if (fault) {
      const { label, at } = code.blocks[stop?.block ?? code.blockOf[point]];
      return { ...fault, message: `${fault.message}, in the block ${label}`, at };
    }
    if (stop) return stop;
    if (machine.steps >= due) accelerator!.visit(point);
  }
}
