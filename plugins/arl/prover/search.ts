import type { Value } from "../../kit/mod.ts";
import type { Case, Gap, Lockstep } from "./lockstep.ts";

/** All cases that follow from those at the entries, breadth first. */
export class Search {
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
    for (const first of lockstep.first(items)) this.#add(first);
  }

  /** Follows one more case. Returns false if none is left: the set is closed. */
  step(): boolean {
    const next = this.#waiting.get(this.done);
    if (!next) return false;
    this.#waiting.delete(this.done++);
    for (const found of this.lockstep.follow(next)) {
      if ("faults" in found) this.gaps.push(found);
      else this.#add(found);
    }
    if (this.done % 64 === 0) this.lockstep.watch.check();
    return true;
  }

  #add(found: Case): void {
    const text = this.lockstep.text(found);
    if (this.cases.has(text)) return;
    if (this.saved && !this.saved.has(text)) {
      const message = `the proof lacks the case ${text}`;
      this.gaps.push({ world: found.world, faults: [{ message }] });
      return;
    }
    this.#waiting.set(this.cases.size, found);
    this.cases.add(text);
  }
}
