/** Runs generated code in slices, between which the limits are looked at. */
import type { Fault, Limits, Place, Value, Watch } from "../../kit/mod.ts";
import type { Block } from "../syntax/mod.ts";
import type { Chunk, Machine } from "./assembler.ts";
import type { Line } from "./line.ts";

/** Generated code, and what its numbers stand for. */
export interface Code {
  /** The point of the entry. */
  readonly start: number;
  readonly stops: readonly Stop[];
  /** The block that each point lies in. */
  readonly blockOf: readonly number[];
  readonly blocks: readonly Pick<Block, "label" | "at">[];
  /** The chunk that holds a point. */
  chunk(point: number): Chunk;
  /** Makes the short cuts for one run, if the code has any. */
  shortcuts?(machine: Counted, limits: Pace): Shortcuts | undefined;
}

/** Short cuts change no result. To test that, they can be turned off, or taken at every chance. */
export type Pace = Limits & { readonly shortcuts?: "none" | "eager" };

/** Ways to get further than by running each step. */
export interface Shortcuts {
  /** The steps so far that do not count towards the limit. */
  readonly free: number;
  /** The most steps to run before the next visit. With 0, that is at the next point. */
  readonly stride: number;
  /** May move the machine on to a later visit of this point. */
  visit(point: number): void;
}

/** A place in generated code where control ends. */
export interface Stop extends Line {
  /** Why the run fails; nothing at the exit. */
  readonly reason?: string;
  readonly at?: Place;
  /** Steps and jumps on the way here that the code has not yet counted. */
  readonly steps: number;
  readonly jumps: number;
}

/** A machine with its totals. */
export interface Counted extends Machine {
  steps: number;
  totalJumps: number;
  /** Steps left before the limits are looked at again. */
  fuel: number;
  shortcuts?: Shortcuts;
  /** Gives a value the identity that the machine's own pairs would have. */
  intern?(value: Value): Value;
}

const SLICE = 1 << 16;

/** The fuel for the next slice: it runs out at the first step past the limit. */
export function fuelFor(limits: Pace, steps: number): number {
  return limits.shortcuts === "eager" ? 0 : Math.min(SLICE, limits.steps - steps + 1) | 0;
}

/** Runs from a point to a stop, or to the fault of a limit. */
export function execute(code: Code, machine: Counted, point: number, watch: Watch): Stop | Fault {
  for (let stops = 0;;) {
    const { fuel } = machine;
    point = code.chunk(point)(machine, point);
    const stop = point < 0 ? code.stops[~point] : undefined;
    machine.fuel -= stop?.steps ?? 0;
    machine.steps += fuel - machine.fuel;
    machine.totalJumps += machine.jumps + (stop?.jumps ?? 0);
    machine.jumps = 0;
    if (machine.fuel <= 0) {
      const { limits } = watch, free = machine.shortcuts?.free ?? 0;
      // Between close stops, even reading the clock would be much of the work.
      const isDue = fuel > 0 || machine.steps - free > limits.steps || ++stops % 256 === 0;
      const fault = isDue && watch.passed(machine.steps - free);
      if (fault) {
        const { label, at } = code.blocks[stop?.block ?? code.blockOf[point]];
        return { ...fault, message: `${fault.message}, in the block ${label}`, at };
      }
      if (!stop) (machine.shortcuts ??= code.shortcuts?.(machine, limits))?.visit(point);
      const { shortcuts } = machine,
        slice = fuelFor(limits, machine.steps - (shortcuts?.free ?? 0));
      machine.fuel = Math.min(slice, shortcuts?.stride ?? slice) | 0;
    }
    if (stop) return stop;
  }
}
