import type { Fault, Place } from "../../kit/mod.ts";
import { printStep, type Program, type Step } from "../mod.ts";

/** Remembers how each variable first became dynamic. */
export class Causes {
  readonly #causes = new Map<string, { step?: Step; source?: string; reason?: string }>();
  readonly #declaration?: Place;

  constructor(program: Program, given: readonly string[], dynamic: readonly string[]) {
    this.#declaration = program.at;
    const known = new Set(given);
    for (const name of program.inputs) {
      if (!known.has(name)) this.#causes.set(name, { reason: "is an input that was not given" });
    }
    for (const name of dynamic) this.#causes.set(name, { reason: "was made dynamic on request" });
  }

  /** The variables that have a cause. Iteration also meets those that are added meanwhile. */
  variables(): Iterable<string> {
    return this.#causes.keys();
  }

  add(name: string, source: string, step: Step): void {
    if (!this.#causes.has(name)) this.#causes.set(name, { source, step });
  }

  why(variable: string): Fault[] {
    const chain: Fault[] = [];
    for (let name = variable, cause; (cause = this.#causes.get(name)); name = cause.source!) {
      const { step, source, reason } = cause;
      chain.push(
        step
          ? { message: `${source} makes ${name} dynamic in ${printStep(step)}`, at: step.at }
          : { message: `${name} ${reason}`, at: this.#declaration },
      );
    }
    return chain.reverse();
  }
}
