/**
 * Runs generated code. A compiled module holds the text of these functions, so they use nothing but
 * each other and what `compile.ts` lists.
 */
import type { Fault } from "../../kit/mod.ts";
import { arithmetic, type Data, fraction, printData, printVariable } from "../syntax/mod.ts";
import { type Cells, cellsOf, countOf, dataOf, type Input, type Slots, slotsOf } from "./slots.ts";

/** What generated code needs beside itself. */
export interface Compiled {
  readonly inputs: readonly Input[];
  readonly texts: readonly string[];
  readonly pending: readonly number[];
}

/** The generated code: given the machine's functions, it runs from the inputs' slots to all slots. */
export type Build = (machine: object) => (inputs: readonly (Slots | undefined)[]) => Slots;

/** A run's surroundings. */
export interface Host {
  readonly maxSteps: number;
  print(text: string): Fault | void;
  read(): string | undefined;
  /** Throws the error for an input that does not fit. */
  refuse(message: string, variable: string): never;
  /** The limit that has been reached, if any, now that `bytes` more are needed. */
  watch?(steps: number, bytes: number): Fault | undefined;
  trace?(site: number, steps: number, slots: Slots, result?: boolean): void;
}

/** Thrown through the generated functions, each of which adds what it knows. */
export class Stop {
  site = -1;
  fuel = 0;
  slots: Slots = [];
  /** The sites of the innermost calls, with how often each repeats. */
  readonly calls: [site: number, count: number][] = [];
  /** How many calls lie outside those. */
  further = 0;

  /** A number is the reason of a failure, a fault is a limit, and a text is the cause of bad input. */
  constructor(readonly cause: number | Fault | string, readonly values: readonly unknown[] = []) {}

  calledAt(site: number): void {
    const last = this.calls[this.calls.length - 1];
    if (this.further === 0 && last?.[0] === site) last[1]++;
    else if (this.calls.length < 8) this.calls.push([site, 1]);
    else this.further++;
  }
}

/** Runs to the end, or to a stop. Fuel is handed out in slices, between which limits are checked. */
export function execute(
  { inputs, texts, pending }: Compiled,
  build: Build,
  given: ReadonlyMap<string, Data>,
  host: Host,
): { steps: number; output?: Data[]; stop?: Stop } {
  const { maxSteps } = host, SLICE = 65536, MOST_BITS = 2 ** 26, MOST_CELLS = 2 ** 25;
  let granted = Math.min(SLICE, maxSteps), work = 0, watched = 0;
  const stopAt = (limit: Fault | void): void => {
    if (limit) throw new Stop(limit);
  };
  const group = (count: number): string => `${count}`.replace(/\B(?=(\d{3})+$)/g, ",");
  const tooLong: Fault = {
    message: `stopped at the limit of ${group(maxSteps)} steps`,
    limit: "steps",
  };
  /** A step on a huge number or a whole array is work in proportion, and that is limited too. */
  const charge = (words: number, bytes = 0): void => {
    if (words <= 64) return;
    if (bytes > 1e6 || work > watched) {
      stopAt(host.watch?.(0, bytes > 1e6 ? bytes : 0));
      watched = work + SLICE;
    }
    if ((work += words) <= Math.max(maxSteps, 1e8)) return;
    stopAt({
      ...tooLong,
      hint: "Work on a huge number or a whole array counts a step for each word.",
    });
  };
  const allocate = (buffer: string, count: number): Cells => {
    const isTyped = buffer.endsWith("Array") && buffer !== "Array";
    const Typed = (globalThis as unknown as Record<string, typeof Int8Array>)[buffer];
    const most = isTyped ? 2 ** 30 : MOST_CELLS;
    if (count > most) stopAt({ message: `stopped at an array of more than ${group(most)} cells` });
    charge(count, count * (isTyped ? Typed.BYTES_PER_ELEMENT : 8));
    if (isTyped) return new Typed(count) as unknown as Cells;
    return new Array(count).fill(buffer === "Wide" ? 0n : 0);
  };
  const machine = {
    ...arithmetic((bits) => {
      if (bits > MOST_BITS) {
        stopAt({ message: `stopped at a number of more than ${group(MOST_BITS)} bits` });
      }
      charge(bits / 64, bits / 8);
    }),
    fraction,
    printData,
    printVariable,
    charge,
    allocate,
    T: texts,
    MOST_CELLS,
    fuel: granted,
    tick(fuel: number): number {
      const steps = granted - fuel;
      stopAt(steps > maxSteps ? tooLong : host.watch?.(steps, 0));
      granted = Math.min(steps + SLICE, maxSteps);
      return (granted - steps) | 0;
    },
    fail(reason: number, ...values: unknown[]): never {
      throw new Stop(reason, values);
    },
    full: () => stopAt({ message: `stopped at a stack of more than ${group(MOST_CELLS)} items` }),
    deep: () => stopAt({ message: "stopped at calls that are nested too deeply" }),
    cells(buffer: Cells, offset: number, ...sizes: number[]): Data {
      const count = sizes.reduce((a, b) => a * b);
      charge(count, count * 64);
      return cellsOf(buffer, offset, sizes);
    },
    same(a: Cells, b: Cells): boolean {
      for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
      return true;
    },
    print: (text: string) => stopAt(host.print(text)),
    read(): number {
      const line = host.read()?.trim(), value = Number(line);
      if (line === undefined) throw new Stop("this read needs a number, but the input has ended");
      if (/^[-+]?\d+$/.test(line) && value >= -(2 ** 31) && value < 2 ** 31) return value | 0;
      throw new Stop(
        `this read needs a number of 32 bits, not ${JSON.stringify(line.slice(0, 40))}`,
      );
    },
    trace: (site: number, fuel: number, slots: Slots, result?: boolean) =>
      host.trace!(site, granted - fuel + pending[site], slots, result),
    caught(error: unknown, site: number, fuel: number, slots: Slots): unknown {
      if (!(error instanceof Stop)) return error;
      if (error.site < 0) Object.assign(error, { site, fuel, slots });
      else if (site > 0) error.calledAt(site);
      return error;
    },
    /** Adds the calls whose frames lie in an array. */
    unwound(error: unknown, frames: number[], top: number, returns: number[][]): unknown {
      for (; error instanceof Stop && top > 1; top -= returns[frames[top - 1]][1] + 1) {
        error.calledAt(returns[frames[top - 1]][0]);
      }
      return error;
    },
  };
  let steps = 0;
  try {
    const loaded = inputs.map((input) => {
      const { name, what, required } = input;
      if (given.has(name)) return slotsOf(input, given.get(name)!, host.refuse, allocate);
      return required ? host.refuse(`the input ${name}, ${what}, has no value`, name) : undefined;
    });
    const slots = build(machine)(loaded);
    steps = granted - machine.fuel;
    if (steps > maxSteps) stopAt(tooLong);
    const count = inputs.reduce((sum, input) => sum + countOf(input, slots), 0);
    // As data, then as a list, and then as text, a number takes about this many bytes.
    if (count > 1e4) stopAt(host.watch?.(steps, count * 80));
    return { steps, output: inputs.map((input) => dataOf(input, slots)) };
  } catch (stop) {
    if (!(stop instanceof Stop)) throw stop;
    if (stop.site >= 0) steps = granted - stop.fuel + pending[stop.site];
    if (steps <= maxSteps) return { steps, stop };
    return { steps: maxSteps, stop: Object.assign(stop, { cause: tooLong }) };
  }
}

/** A reason's message, with the values that the run gave. */
export function filled(message: string, values: readonly unknown[]): string {
  const shown = values.map((value) =>
    typeof value === "string" ? value : printData(value as Data, false, 40)
  );
  return message.replace(/\{(\d)\}/g, (mark, i) => shown[i] ?? mark);
}
