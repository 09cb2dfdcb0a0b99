/**
 * One turn of a loop that moves the first item of one list onto another. The turn is _idle_ if that
 * is all it does. Running it on unknown values gives a tree of questions that tells when it is.
 */
import { equal, type Names, type Pair, type Value } from "../../kit/mod.ts";
import {
  idOf,
  type Planner,
  rewritten,
  split,
  unknownName,
  unknownRule,
  Walker,
  type World,
} from "../symbolic/mod.ts";
import { declared, eachLeafOfBlock, type Program } from "../syntax/mod.ts";

/** What is done now, and what is left to a residual. */
export interface Staging {
  dynamicAt(block: number): Names;
  readonly plan: Planner;
}

/** A plain run leaves nothing. */
function unstaged({ blocks }: Program): Staging {
  const none = new Set<string>();
  return { dynamicAt: () => none, plan: (block, index) => ({ now: blocks[block].steps[index] }) };
}

/** What an idle turn costs, and the slots that it looks at. */
export interface Idle {
  readonly steps: number;
  readonly jumps: number;
  readonly slots: readonly number[];
}

/** Collects what must be true of the other variables for a turn to be idle. */
export interface Assumptions {
  /** The slot does not hold this part of the item. */
  differs(slot: number, part: Value): void;
  /** This is true of the other slots. */
  holds(condition: (slots: readonly unknown[]) => boolean): void;
}

/** A question, with the trees for the answers that have been met. Without one, the turn is known. */
interface Tree {
  readonly world: World;
  readonly idle?: Idle;
  /** The unknown pair to look into, or the unknown name to compare with `other`. */
  readonly unknown?: number;
  readonly other?: Value;
  /** For a question about the other slots alone: the two answers as conditions. */
  readonly conditions?: readonly ((slots: readonly unknown[]) => boolean)[];
  readonly answers: Tree[];
}

/** Points in one turn, and trees for one loop. A loop that needs more is no plain scan. */
const MOST_POINTS = 2000, MOST_TREES = 5000;
/** Prices in steps: of a point that is run on unknown values, and of a question about an item. */
const POINT = 100, QUESTION = 4;

/** 0 for nil, 1 for an atom or a number, and 2 for a pair. */
export function sortOf(value: unknown): number {
  return value === null ? 0 : typeof value === "object" ? 2 : 1;
}

function unknownLike(value: Value, id: number): Value {
  return [null, unknownName(id), unknownRule(id, 0)][sortOf(value)];
}

export class Turn {
  /** The price in steps of all that it has worked out so far. */
  price: number;
  readonly #walker: Walker;
  /** For each of the walker's variables, its slot. Its unknown's id is its index here. */
  readonly #slots: readonly number[];
  /** The indices of the two lists. */
  readonly #source: number;
  readonly #target: number;
  /** The id of the item's unknown. Higher ids stand for the rest of both lists, and for parts of these. */
  readonly #item: number;
  readonly #roots = new Map<string, Tree>();
  #trees = 0;

  /** The turn from the start of a block back to there, which moves an item from one slot to another. */
  constructor(
    readonly program: Program,
    readonly slotOf: ReadonlyMap<string, number>,
    readonly block: number,
    readonly from: number,
    readonly to: number,
    readonly staging: Staging = unstaged(program),
  ) {
    this.#walker = new Walker(program, staging.dynamicAt(block), staging.plan);
    this.#slots = this.#walker.names.map((name) => slotOf.get(name)!);
    this.#source = this.#slots.indexOf(from);
    this.#target = this.#slots.indexOf(to);
    this.#item = this.#slots.length;
    this.price = POINT * this.#walker.points.length;
  }

  /** Returns a test of whether the turn is idle for two lists, while the other slots are as given. */
  judge(
    slots: readonly unknown[],
    assumptions: Assumptions,
  ): (source: Pair, target: Value) => Idle | undefined {
    const values = this.#slots.map((slot) => slots[slot] as Value), first = this.#item;
    const sorts = values.map(sortOf).join(""), roots: Tree[] = [];
    return ({ hd, tl }, target) => {
      this.price += QUESTION;
      values[first] = hd;
      values[first + 1] = tl;
      values[first + 2] = target;
      const own = 9 * sortOf(hd) + 3 * sortOf(tl) + sortOf(target);
      let tree = roots[own] ??= this.#roots.getOrInsertComputed(
        `${sorts} ${own}`,
        () => this.#root(values),
      );
      while (tree.unknown !== undefined) {
        this.price += QUESTION;
        const { world, unknown, other, conditions, answers } = tree, id = idOf(unknown);
        if (other === undefined) {
          const { hd, tl } = values[id] as Pair, { fresh } = world;
          values[fresh] = hd;
          values[fresh + 1] = tl;
          tree = answers[3 * sortOf(hd) + sortOf(tl)] ??= this.#opened(world, unknown, hd, tl);
          continue;
        }
        // Where a part of the item is compared with another variable, they are taken to differ.
        const otherId = idOf(other), outer = Math.min(id, otherId), part = Math.max(id, otherId);
        const mixed = outer >= 0 && outer < first && part >= first;
        const same = +(!mixed && values[id] === (otherId < 0 ? other : values[otherId]));
        if (mixed) assumptions.differs(this.#slots[outer], values[part]);
        if (conditions) assumptions.holds(conditions[same]);
        tree = answers[same] ??= this.#explore(
          split(world, { kind: "names", unknown, other }, [])[same],
        );
      }
      return tree.idle;
    };
  }

  #root(values: readonly Value[]): Tree {
    const fresh = this.#item + 3, store = values.slice(0, fresh).map(unknownLike);
    const [hd, tl, target] = store.splice(this.#item);
    store[this.#source] = { hd, tl };
    store[this.#target] = target;
    return this.#explore({ stores: [store], unequal: [], fresh });
  }

  #opened(world: World, unknown: number, hd: Value, tl: Value): Tree {
    const pair = { hd: unknownLike(hd, world.fresh), tl: unknownLike(tl, world.fresh + 1) };
    return this.#explore(rewritten(world, 2, (part) => part === unknown ? pair : part));
  }

  #explore(world: World): Tree {
    const tree = { world, answers: [] };
    if (++this.#trees > MOST_TREES) return tree;
    const walker = this.#walker, start = walker.bodyOf(this.block), [before] = world.stores;
    const blocks: number[] = [];
    const { point, values, length, end } = walker.walk(
      start,
      before,
      world.unequal,
      MOST_POINTS,
      (next) => {
        const { block } = walker.points[next];
        if (next === walker.bodyOf(block)) blocks.push(block);
        return next === start;
      },
    );
    this.price += (POINT + values.length) * (length + 1);
    if (point === start && blocks.length > 0 && blocks.at(-1) === this.block) {
      return { ...tree, idle: this.#onlyMoves(before, values) ? this.#idle(blocks) : undefined };
    }
    if (end.kind === "rule" && idOf(end.unknown) >= this.#item) {
      return { ...tree, unknown: end.unknown };
    }
    if (end.kind !== "names") return tree;
    const { unknown, other } = end, [a, b] = [unknown, other].map((v) => this.#slots[idOf(v)]);
    const same = (slots: readonly unknown[]): boolean =>
      slots[a] === (b === undefined ? other : slots[b]);
    const isOuter = Math.max(idOf(unknown), idOf(other)) < this.#item;
    return {
      ...tree,
      unknown,
      other,
      conditions: isOuter ? [(slots) => !same(slots), same] : undefined,
    };
  }

  #onlyMoves(before: readonly Value[], after: readonly Value[]): boolean {
    const { hd, tl } = before[this.#source] as Pair;
    const moved = before.with(this.#source, tl).with(this.#target, {
      hd,
      tl: before[this.#target],
    });
    return moved.every((value, i) => equal(value, after[i]));
  }

  /** The cost of a turn through these blocks. One that lifts a variable is not idle. */
  #idle(blocks: readonly number[]): Idle | undefined {
    const { program, staging, slotOf } = this,
      own = this.#walker.dynamic,
      slots = new Set<number>();
    let steps = 0;
    for (const b of blocks) {
      const dynamic = staging.dynamicAt(b);
      if (dynamic !== own && declared(program).some((x) => dynamic.has(x) !== own.has(x))) return;
      steps += program.blocks[b].steps.length;
      eachLeafOfBlock(program.blocks[b], (leaf) => {
        if (leaf.kind === "variable" && !own.has(leaf.name)) slots.add(slotOf.get(leaf.name)!);
      });
    }
    return { steps, jumps: blocks.length, slots: [...slots] };
  }
}
