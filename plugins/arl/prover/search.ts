import type { Fault, Value } from "../../kit/mod.ts";
import type { World } from "../symbolic/mod.ts";
import type { Case, Listener, Lockstep } from "./lockstep.ts";

/** A world for which the argument does not go through. */
export interface Gap {
  readonly world: World;
  readonly faults: readonly Fault[];
}

/** All cases that follow from those at the entries, breadth first. */
export class Search implements Listener {
  /** The texts of the cases that were met. */
  readonly cases = new Set<string>();
  readonly gaps: Gap[] = [];
  /** How many cases have been followed. */
  done = 0;
  readonly #waiting = new Map<number, Case>();

  /** With `saved`, a case that is not among those is a gap, and is not followed. */
  constructor(
    readonly lockstep: Lockstep,
    items: readonly Value[],
    readonly saved?: ReadonlySet<string>,
  ) {
    for (const first of lockstep.first(items)) this.next(first);
  }

  /** Follows one more case. Returns false if none is left: the set is closed. */
  step(): boolean {
    const next = this.#waiting.get(this.done);
    if (!next) return false;
    this.#waiting.delete(this.done++);
    this.lockstep.follow(next, this);
    if (this.done % 64 === 0) this.lockstep.watch.check();
    return true;
  }

  next(successor: Case): void {
    const text = this.lockstep.text(successor);
    if (this.cases.has(text)) return;
    if (this.saved && !this.saved.has(text)) {
      return this.stuck(successor.world, [{ message: `the proof lacks the case ${text}` }]);
    }
    this.#waiting.set(this.cases.size, successor);
    this.cases.add(text);
  }

  stuck(world: World, faults: readonly Fault[]): void {
    this.gaps.push({ world, faults });
  }
}
