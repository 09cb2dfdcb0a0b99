import type { Fault, Place, Value, Watch } from "../../kit/mod.ts";
import type { World } from "../symbolic/mod.ts";

/** Where some runs stand, for all programs that the world stands for. */
export interface Case {
  readonly world: World;
  /** A point for each run. */
  readonly points: readonly number[];
  /** Where two sides diverged. The side that remains must never reach its exit. */
  readonly divergence?: readonly Fault[];
}

/** A world for which the argument does not go through. */
export interface Gap {
  readonly world: World;
  readonly faults: readonly Fault[];
}

/**
 * Following one case must end. These bound the points on one path (beyond those that the programs
 * have), the paths, and the items that the list of rules is cut into. Each leads to a gap.
 */
export const MOST_POINTS = 10_000, MOST_PATHS = 1e6, MOST_ITEMS = 8;

/** A case may stand for states that no program reaches, so a fault in it is a doubt and no fact. */
export function doubt(event: string, at?: Place): Fault {
  return { message: `the proof could not rule out that ${event}`, at };
}

/** Knows what the cases are. */
export interface Follower {
  readonly watch: Watch;
  /** The points that all walks have passed or stopped at. */
  readonly work: number;
  /** The cases at the entry, for a list of these items. Their ids are 0, 1, …. */
  first(items: readonly Value[]): Case[];
  /** Two cases with the same text stand for the same programs and states. */
  text(own: Case): string;
  /** The next cases, each at least a point further on. With the gaps, they leave nothing out. */
  follow(start: Case): Iterable<Case | Gap>;
}

/** All cases that follow from those at the entries, breadth first. */
export class Search<F extends Follower = Follower> {
  /** The texts of the cases that were met. */
  readonly cases: Set<string>;
  readonly gaps: Gap[] = [];
  /** How many cases have been followed. */
  done: number;
  readonly #waiting = new Map<number, Case>();

  /**
   * It starts from each of the `lists`, and counts on from the cases of an `earlier` search. With
   * `saved`, a case that is not among those is a gap, and is not followed.
   */
  constructor(
    readonly follower: F,
    lists: readonly (readonly Value[])[],
    readonly saved?: ReadonlySet<string>,
    earlier?: Search,
  ) {
    this.cases = new Set(earlier?.cases);
    this.done = this.cases.size;
    for (const first of lists.flatMap((items) => follower.first(items))) this.#add(first);
  }

  /** Follows one more case. Returns false if none is left: the set is closed. */
  step(): boolean {
    const next = this.#waiting.get(this.done);
    if (!next) return false;
    this.#waiting.delete(this.done++);
    for (const found of this.follower.follow(next)) {
      if ("faults" in found) this.gaps.push(found);
      else this.#add(found);
    }
    if (this.done % 64 === 0) this.follower.watch.check();
    return true;
  }

  #add(found: Case): void {
    const text = this.follower.text(found);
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
