/** Holds long work to its limits. */
import { type Fault, type Limits, type Place, VolteError } from "../../core/mod.ts";
import { counted, grouped } from "./words.ts";

export const MEGABYTE = 2 ** 20;

/** Milliseconds between two looks at the memory. */
const PAUSE = 5;

/** The fault for a limit that was reached; `what` starts its sentence. */
export function limitFault(what: string, limit: keyof Limits, value: number): Fault {
  const amount = limit === "file" || limit === "memory"
    ? `${grouped(value)} MB`
    : counted(value, limit === "nesting" ? "level" : limit.slice(0, -1));
  return { message: `${what} the limit of ${amount}`, limit };
}

/** One job's watch on its steps and on the memory. The job asks it between slices of work. */
export class Watch {
  #nextLook?: number;

  constructor(readonly limits: Limits) {}

  /** The limit that the job has passed, if any. It is about to take `reserve` more bytes. */
  passed(steps: number, reserve = 0): Fault | undefined {
    const { limits } = this;
    if (steps > limits.steps) return limitFault("stopped at", "steps", limits.steps);
    const now = performance.now();
    if (now < (this.#nextLook ??= now + PAUSE) && reserve === 0) return;
    this.#nextLook = now + PAUSE;
    limits.progress?.(steps);
    if (!overMemory(limits, reserve, 1)) return;
    collectGarbage();
    // With less to spare, collecting would soon be all that happens.
    return overMemory(limits, reserve, 0.9);
  }

  /** The same for work that has no steps, and no outcome but an error. */
  check(at?: Place, reserve = 0): void {
    const fault = this.passed(0, reserve);
    if (fault) throw new VolteError({ ...fault, at }, "limit");
  }
}

function overMemory(limits: Limits, reserve: number, share: number): Fault | undefined {
  const { heapUsed, external } = Deno.memoryUsage();
  if (heapUsed + external + reserve > share * limits.memory * MEGABYTE) {
    return limitFault("stopped at", "memory", limits.memory);
  }
  if (heapUsed < 100 * MEGABYTE) return;
  // V8 ends the process when its heap is full, so stop well before that.
  const ceiling = process.getBuiltinModule("node:v8").getHeapStatistics().heap_size_limit;
  if (heapUsed < share * 0.7 * ceiling) return;
  return {
    message: `stopped near V8's memory limit of ${grouped(Math.round(ceiling / MEGABYTE))} MB`,
    hint: "DENO_V8_FLAGS=--max-old-space-size=MB raises that.",
    limit: "memory",
  };
}

/** Garbage must not count against the limit, nor V8's cache of all the code that was ever generated. */
function collectGarbage(): void {
  process.getBuiltinModule("node:v8").setFlagsFromString("--expose-gc");
  process.getBuiltinModule("node:vm").runInNewContext("gc")({
    type: "major",
    execution: "sync",
    flavor: "last-resort",
  });
}
