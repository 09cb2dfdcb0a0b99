/** Holds long work to its limits. */
import { type Fault, type Limits, type Place, VolteError } from "../../core/mod.ts";
import { limitFault } from "./faults.ts";
import { memoryFault } from "./memory.ts";

/** Milliseconds between two looks at the memory. */
const PAUSE = 5;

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
    return memoryFault(limits, reserve);
  }

  /** The same for work that has no steps, and no outcome but an error. */
  check(at?: Place, reserve = 0): void {
    const fault = this.passed(0, reserve);
    if (fault) throw new VolteError({ ...fault, at }, "limit");
  }
}
