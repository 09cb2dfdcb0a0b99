/**
 * Decides when to look at a run, and jumps over the idle turns of the searches that it finds there.
 *
 * All of this work has a price in steps, and is paid for in one of two ways. Looking runs up a debt.
 * Steps that are jumped over repay it, and the run goes on unwatched for half of what remains.
 * Analysing loops, laying tracks and indexing them draw on the steps that were really run. So no
 * program costs more than a few times what it would without jumps.
 *
 * Nothing here depends on a limit or on the clock, so a run always takes the same jumps.
 */
import { isPair, type Limits, type Value } from "../../kit/mod.ts";
import type { Accelerator, Execution, Generator } from "../engine/mod.ts";
import { Track, TrackIndex } from "./track.ts";
import { type Staging, Turn } from "./turn.ts";

/** Jumps change no result. To test that, they can be turned off, or taken whatever they cost. */
type JumpLimits = Limits & { readonly jumpOverSearches?: "never" | "always" };

/** Prices in steps: of a look, and of an item on a track. */
const LOOK = 30, ITEM = 50;
/** Steps before the first look. Shorter runs have nothing to gain. */
const WARM_UP = 1e5;
/** The steps of a jump that pays for a series of close looks. */
const LONG = 1000;
/** The most joins in one turn of a search. */
const MOST_JOINS = 32;
/** Bounds on memory: the tracks that are kept, and the indexes of each. */
const MOST_TRACKS = 8, MOST_INDEXES = 16;

/** The slots from and to which an item has moved, if nothing else has changed. */
function moved(before: readonly unknown[], now: readonly unknown[]): number[] | undefined {
  const changed = [...before.keys()].filter((i) => before[i] !== now[i]);
  const isTail = (a: unknown, b: unknown): boolean =>
    isPair(b as Value) && (b as { tl: Value }).tl === a;
  return changed.length !== 2 ? undefined : [changed, changed.toReversed()]
    .find(([from, to]) => isTail(now[from], before[from]) && isTail(before[to], now[to]));
}

function lengthUpTo(list: Value, most: number): number {
  let length = 0;
  for (; isPair(list) && length < most; list = list.tl) length++;
  return length;
}

/** The jumps of one run or one specialization. */
export class SearchJumps implements Accelerator {
  due: number;
  skipped = 0;
  free = 0;
  /** The price of the looks that no jump has repaid. */
  #debt = 0;
  /** The price of all analyses, tracks and indexes. */
  #spent = 0;
  /** The debt at each look that found a search on no track, which estimates the time lost there. */
  #missed = 0;
  /** The block from which control is being followed, to see whether it loops back. */
  #followed?: { readonly block: number; readonly slots: readonly unknown[]; joinsLeft: number };
  /** For each block, the turn that starts there, or else how often it was looked at. */
  readonly #loops: (Turn | number)[] = [];
  readonly #tracks: Track[] = [];
  readonly #always: boolean;

  /** No jump passes the step `horizon`. */
  constructor(
    readonly code: Generator,
    readonly machine: Execution,
    { jumpOverSearches }: JumpLimits,
    readonly horizon: number,
    readonly staging?: Staging,
  ) {
    this.#always = jumpOverSearches === "always";
    this.due = this.#always ? 0 : jumpOverSearches === "never" ? Infinity : WARM_UP;
  }

  visit(point: number): void {
    // Other points depend on how the code was cut into chunks, and so on earlier runs.
    const block = this.code.joinAt(point);
    if (block === undefined) return;
    const older = this.#debt;
    this.#debt += LOOK + this.machine.slots.length;
    const turn = this.#turnAt(block), skipped = turn ? this.#jump(turn) : 0;
    // Waiting has paid for the older looks, and after a long jump close looks are worth a try.
    if (skipped > LONG) this.#debt -= older;
    if (this.#always) this.#debt = 0;
    const repaid = Math.min(skipped, this.#debt);
    this.#debt -= repaid;
    this.skipped += skipped;
    this.free += skipped - repaid;
    const wait = this.#followed || this.#always ? 0 : Math.ceil((LOOK + this.#debt) / 2);
    this.due = this.machine.steps + wait;
  }

  /** The steps that were really run. */
  get #run(): number {
    return this.machine.steps - this.skipped;
  }

  /** What is left of them to spend. */
  get #credit(): number {
    return this.#always ? Infinity : this.#run - this.#spent;
  }

  #turnAt(block: number): Turn | undefined {
    const { slots } = this.machine, followed = this.#followed, known = this.#loops[block] ?? 0;
    if (followed) {
      if (followed.block === block || --followed.joinsLeft === 0) this.#followed = undefined;
      const lists = followed.block === block && moved(followed.slots, slots);
      return lists ? this.#analyse(block, lists[0], lists[1]) : undefined;
    }
    if (known instanceof Turn) return known;
    const looks = this.#loops[block] = known + 1;
    // Most blocks start no search, so they are tried again only at each power of two.
    if ((looks & known) !== 0) return undefined;
    const joinsLeft = Math.min(2 * looks, MOST_JOINS);
    this.#followed = { block, slots: slots.slice(0, this.code.names.length), joinsLeft };
  }

  #analyse(block: number, from: number, to: number): Turn | undefined {
    const [source, target] = [from, to].map((slot) => this.machine.slots[slot] as Value);
    // Going through a short list is cheaper than a look.
    const isShort = lengthUpTo(source, LOOK) + lengthUpTo(target, LOOK) < LOOK && !this.#always;
    if (isShort || this.#credit < 0) return undefined;
    const { program, slotOf } = this.code;
    const turn = this.#loops[block] = new Turn(program, slotOf, block, from, to, this.staging);
    this.#spent += turn.price;
    return turn;
  }

  /** Returns the steps that it jumped over. */
  #jump(turn: Turn): number {
    const { machine } = this, { slots } = machine;
    if (machine.steps >= this.horizon) return 0;
    const source = slots[turn.from] as Value, target = slots[turn.to] as Value;
    if (!isPair(source) || !isPair(source.tl) || !isPair(target)) return 0;
    for (const track of this.#tracks) {
      const from = track.positions.get(source);
      if (from === undefined || !this.#equal(target, track.targets[from])) continue;
      const index = this.#indexOf(track, turn);
      if (!index) return 0;
      const to = index.idleUntil(from, slots, this.horizon - machine.steps);
      const steps = index.steps[to] - index.steps[from];
      this.#moveTo(turn, track, to);
      machine.steps += steps;
      machine.totalJumps += index.jumps[to] - index.jumps[from];
      return steps;
    }
    this.#layTrack(turn, source, target);
    return 0;
  }

  #moveTo(turn: Turn, track: Track, position: number): void {
    const { slots } = this.machine;
    slots[turn.from] = track.sources[position];
    slots[turn.to] = track.targets[position];
    // Any further slots hold what was worked out from the variables.
    slots.fill(null, this.code.names.length);
  }

  /** Whether two values are equal, as far as that can be told at a price that can be paid. */
  #equal(a: Value, b: Value): boolean {
    const stack = [a, b], credit = this.#credit;
    let pairs = 0, isEqual = true;
    while (isEqual && stack.length > 0) {
      const x = stack.pop(), y = stack.pop();
      if (x === y) continue;
      if (isPair(x) && isPair(y) && ++pairs < Math.max(credit, LONG)) {
        stack.push(x.tl, y.tl, x.hd, y.hd);
      } else isEqual = false;
    }
    // Equal pairs were mostly rebuilt by the steps since the last jump, so those pay for them.
    if (isEqual && pairs <= credit) this.#spent += pairs;
    else this.#debt += pairs;
    return isEqual;
  }

  #layTrack(turn: Turn, source: Value, target: Value): void {
    // A run that has just left a track mostly comes back to it. And since each new track takes more
    // misses than the last, a list that keeps changing cannot fill the memory.
    this.#missed += this.#debt;
    if (this.#missed < this.#run / 8 && !this.#always) return;
    this.#missed = 0;
    const most = this.#credit / ITEM;
    const position = lengthUpTo(target, most), length = position + lengthUpTo(source, most);
    this.#spent += length < most ? ITEM * length : length;
    if (length >= most) return;
    const tracks = Track.through(source, target, (list) => this.machine.intern?.(list) ?? list);
    this.#tracks.unshift(...tracks);
    this.#tracks.splice(MOST_TRACKS);
    this.#moveTo(turn, tracks[0], position);
    // The price includes close looks: a run that goes on unwatched soon leaves the track.
    this.#debt = 0;
  }

  #indexOf(track: Track, turn: Turn): TrackIndex | undefined {
    const { slots } = this.machine, { indexes } = track;
    for (const index of indexes) {
      if (index.turn !== turn) continue;
      this.#debt += index.conditions.length;
      if (index.conditions.every((holds) => holds(slots))) return index;
    }
    // A track is useless without its indexes, so these may overdraw, by up to the steps that were run.
    const most = this.#credit + this.#run, before = turn.price;
    if (indexes.length >= MOST_INDEXES || most < this.#run / 2) return undefined;
    const index = new TrackIndex(track, turn, slots, before + most);
    this.#spent += turn.price - before;
    if (turn.price > before + most) return undefined;
    indexes.push(index);
    return index;
  }
}
