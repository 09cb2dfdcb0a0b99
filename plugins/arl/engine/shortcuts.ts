/**
 * Jumps over the idle turns of loops that search a list or move it back. Generated code knows
 * nothing of this. Once a run is long, it is stopped at every point for a while. A loop that is seen
 * to move an item is analysed, and if jumping then saves more than stopping costs, that goes on.
 * If other work between the searches makes it too dear, stops at wider intervals are tried.
 */
import { defaultLimits, equal, isPair, type Value } from "../../kit/mod.ts";
import type { Counted, Pace, Shortcuts } from "./execute.ts";
import { Timetable, Track } from "./track.ts";
import type { Turn } from "./turn.ts";

/** Costs in steps: of one stop, and of putting one item on a track. */
const STOP = 30, ITEM = 30;
/** Steps before the first trial, stops in a trial, and the most stops that savings can pay ahead. */
const WARM_UP = 2e5, TRIAL = 500, MOST_SAVED = 1e6;
/** Steps between wider stops. A search that is much longer is met near its start. */
const STRIDE = 128;
/** Looks at a point in one trial, tracks that are kept, and timetables on each. */
const LOOKS = 20, TRACKS = 8, TIMETABLES = 16;

/** The turn of the loop at a point, if that point can start one. */
export type TurnAt = (point: number, from: number, to: number) => Turn | undefined;

/** What is known of one point in this run. */
interface Watched {
  /** The slots at the last visit. */
  before?: readonly unknown[];
  looks: number;
  turn?: Turn;
}

function isLongerThan(value: Value, length: number): boolean {
  for (; isPair(value); value = value.tl) if (--length < 0) return true;
  return false;
}

/** The slots from and to which an item has moved, if nothing else has changed. */
function moved(before: readonly unknown[], now: readonly unknown[]): number[] | undefined {
  const changed = [...before.keys()].filter((i) => before[i] !== now[i]);
  const isTail = (a: unknown, b: unknown): boolean =>
    isPair(b as Value) && (b as { tl: Value }).tl === a;
  return changed.length !== 2 ? undefined : [changed, changed.toReversed()]
    .find(([from, to]) => isTail(now[from], before[from]) && isTail(before[to], now[to]));
}

export class ListShortcuts implements Shortcuts {
  stride = Infinity;
  readonly #eager: boolean;
  /** Whether this trial has made a jump, and whether it has gone over to wider stops. */
  #jumped = false;
  #wide = false;
  #lastPoint = -1;
  #watched: Watched[] = [];
  readonly #tracks: Track[] = [];
  /** Stops that are paid for. */
  #balance = 0;
  #nextTrial: number;
  /** Steps that were jumped over, and the same less the cost of stopping. */
  #skipped = 0;
  #saved = 0;
  /** The steps that were run when a track was last made or tried for, and the wait after that. */
  #lastTrack = 0;
  #wait = 0;
  /** It rises, so that a list that keeps changing cannot fill the memory with tracks. */
  #price = ITEM;

  /** The first `count` slots of the machine are its variables. */
  constructor(
    readonly machine: Counted,
    readonly count: number,
    readonly turnAt: TurnAt,
    readonly limits: Pace,
  ) {
    this.#eager = limits.shortcuts === "eager";
    this.#nextTrial = this.#eager ? 0 : WARM_UP;
  }

  /** The default limit only guards against endless work, and a jump is little work. */
  get free(): number {
    return this.limits.steps === defaultLimits.steps ? Math.max(this.#saved, 0) : 0;
  }

  visit(point: number): void {
    const run = this.machine.steps - this.#skipped;
    if (this.#balance <= 0) {
      if (run < this.#nextTrial) return;
      this.#balance = TRIAL;
      this.#watched = [];
      this.#jumped = this.#wide = false;
    }
    const watched = this.#watched[point] ??= { looks: 0 };
    // Two wide stops at the same point suggest a loop, which is then looked at closely.
    const looking = !watched.turn && (!this.#wide || point === this.#lastPoint) &&
      (watched.looks++ < LOOKS || this.#eager);
    this.#lastPoint = point;
    if (looking) this.#look(point, watched);
    const skipped = watched.turn ? this.#jump(watched.turn, run) : 0;
    this.#jumped ||= skipped > STRIDE;
    this.#skipped += skipped;
    this.#saved += skipped - STOP;
    this.#balance = Math.min(this.#balance + skipped / STOP - 1, MOST_SAVED);
    this.stride = this.#wide && !looking ? STRIDE : 0;
    if (this.#balance > 0 || this.#eager) return;
    if (this.#jumped && !this.#wide) {
      this.#wide = true;
      this.#balance = TRIAL;
      for (const own of this.#watched) if (own) own.looks = 0;
    } else {
      this.#nextTrial = run + Math.max(WARM_UP, run / 8);
      this.stride = Infinity;
    }
  }

  #look(point: number, watched: Watched): void {
    const now = this.machine.slots.slice(0, this.count);
    const slots = watched.before && moved(watched.before, now);
    watched.before = now;
    if (slots) watched.turn = this.turnAt(point, slots[0], slots[1]);
  }

  /** Returns the steps that it jumped over. */
  #jump(turn: Turn, run: number): number {
    const { machine } = this, { slots } = machine;
    const source = slots[turn.from] as Value, target = slots[turn.to] as Value;
    if (!isPair(source) || !isPair(source.tl) || !isPair(target)) return 0;
    for (const track of this.#tracks) {
      const from = track.positions.get(source);
      if (from === undefined || !equal(target, track.targets[from])) continue;
      const { timetables } = track;
      let table = timetables.find((table) => table.turn === turn && table.fits(slots));
      if (!table && timetables.length >= TIMETABLES) return 0;
      if (!table) timetables.push(table = new Timetable(track, turn, slots));
      const to = table.idleUntil(from, slots, this.limits.steps + this.free - machine.steps);
      const steps = table.steps[to] - table.steps[from];
      slots[turn.from] = track.sources[to];
      slots[turn.to] = track.targets[to];
      // Any further slots hold what was worked out from the variables.
      slots.fill(null, this.count);
      machine.steps += steps;
      machine.totalJumps += table.jumps[to] - table.jumps[from];
      return steps;
    }
    this.#layTrack(source, target, run);
    return 0;
  }

  /** A track is made only if the steps since the last one have paid for it. */
  #layTrack(source: Value, target: Value, run: number): void {
    const paid = run - this.#lastTrack;
    if (!this.#eager) {
      if (paid < this.#wait) return;
      this.#wait = 1.5 * paid + WARM_UP / 4;
      if ([source, target].some((own) => isLongerThan(own, paid / this.#price))) return;
    }
    const { machine } = this;
    this.#tracks.unshift(...Track.through(source, target, (own) => machine.intern?.(own) ?? own));
    this.#tracks.splice(TRACKS);
    this.#lastTrack = run;
    this.#wait = WARM_UP / 4;
    this.#price *= 1.25;
  }
}
