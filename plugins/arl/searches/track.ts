/** A list that a loop moves onto another, held in arrays, so that any stretch can be moved at once. */
import { isPair, list, type Pair, unlist, type Value } from "../../kit/mod.ts";
import { type Idle, sortOf, type Turn } from "./turn.ts";

/** The first index from `low` up to `high` at which a test holds that stays true from there on. */
function firstWhere(low: number, high: number, test: (index: number) => boolean): number {
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** A list and each of its tails. */
function tailsOf(value: Value): Value[] {
  const tails = [value];
  while (isPair(value)) tails.push(value = value.tl);
  return tails;
}

/** Tells which turns of one loop over one track are idle, and how many steps they take. */
export class TrackIndex {
  /** The steps and jumps of all idle turns before each position. */
  readonly steps: Float64Array;
  readonly jumps: Float64Array;
  /** The positions whose turn is never idle. */
  readonly #busy: number[] = [];
  /** For each slot that items are compared with, and each value: the positions of the items with it. */
  readonly #matches = new Map<number, Map<Value, number[]>>();
  /** The index is right for all slots that meet these. */
  readonly conditions: readonly ((slots: readonly unknown[]) => boolean)[];

  /** It is left unfinished once the turn's price is over `most`. */
  constructor(
    { sources, targets }: Track,
    readonly turn: Turn,
    slots: readonly unknown[],
    most: number,
  ) {
    const last = sources.length - 2, conditions = new Set<(slots: readonly unknown[]) => boolean>();
    const steps = this.steps = new Float64Array(last + 1), jumps = this.jumps = steps.slice();
    const kinds = new Set<Idle>();
    let at = 0;
    const judge = turn.judge(slots, {
      differs: (slot, part) => {
        const stops = this.#matches.getOrInsertComputed(slot, () => new Map());
        if (!stops.get(part)?.push(at)) stops.set(part, [at]);
      },
      holds: (condition) => conditions.add(condition),
    });
    // The last item leaves its list empty, so its turn is always run.
    for (; at < last && turn.price <= most; at++) {
      const idle = judge(sources[at] as Pair, targets[at]);
      if (idle) kinds.add(idle);
      else this.#busy.push(at);
      steps[at + 1] = steps[at] + (idle?.steps ?? 0);
      jumps[at + 1] = jumps[at] + (idle?.jumps ?? 0);
    }
    for (const slot of new Set([...kinds].flatMap((idle) => idle.slots))) {
      const sort = sortOf(slots[slot]);
      conditions.add((now) => sortOf(now[slot]) === sort);
    }
    this.conditions = [...conditions];
  }

  /** The end of the idle turns that start at a position, if they may take `most` steps. */
  idleUntil(from: number, slots: readonly unknown[], most: number): number {
    const { steps } = this;
    const next = (positions: readonly number[] = []): number =>
      positions[firstWhere(0, positions.length, (i) => positions[i] >= from)] ?? steps.length - 1;
    let end = next(this.#busy);
    for (const [slot, stops] of this.#matches) {
      end = Math.min(end, next(stops.get(slots[slot] as Value)));
    }
    if (steps[end] - steps[from] <= most) return end;
    return firstWhere(from, end, (i) => steps[i] - steps[from] > most) - 1;
  }
}

/** All the states that two lists go through while one is moved onto the other. */
export class Track {
  /** The position of each list among `sources`. */
  readonly positions: Map<Value, number> = new Map();
  readonly indexes: TrackIndex[] = [];

  /** Once i items are moved, the lists are `sources[i]` and `targets[i]`. */
  constructor(readonly sources: readonly Value[], readonly targets: readonly Value[]) {
    sources.forEach((source, i) => this.positions.set(source, i));
  }

  /** The track that two lists lie on, and its way back. `intern` gives a list its one identity. */
  static through(source: Value, target: Value, intern: (list: Value) => Value): Track[] {
    const whole = (front: Value, back: Value): Value[] =>
      tailsOf(intern(list(unlist(front).items.reverse(), back)));
    const forward = whole(target, source), backward = whole(source, target);
    return [new Track(forward, backward.toReversed()), new Track(backward, forward.toReversed())];
  }
}
