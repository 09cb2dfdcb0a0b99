/** Shows what an inverter that is a program does to a list of instructions that is not known. */
import { equal, list, type Store, type Value, type Watch } from "../../kit/mod.ts";
import { type Program, uniqueLabels } from "../mod.ts";
import {
  ALIKE,
  fold,
  type Halt,
  isAlike,
  itemsOf,
  LEFT,
  listOf,
  type Premises,
  type ResidualEvent,
  rewrite,
  RIGHT,
  type RuleForms,
  split,
  Walker,
  withView,
  type World,
  WorldPrinter,
} from "../symbolic/mod.ts";
import type { Model } from "./model.ts";
import {
  type Case,
  doubt,
  type Follower,
  type Gap,
  MOST_ITEMS,
  MOST_PATHS,
  MOST_POINTS,
} from "./search.ts";

/** Where a run cannot go on, or has got further and asks about an instruction or a stretch. */
export interface Stop extends Case {
  readonly end: ResidualEvent | Halt;
}

/** Runs the inverter on symbolic stores. It is given p, so its store has the place of that view. */
export class InverterRun {
  readonly name = "L-inv";
  readonly walker: Walker;
  work = 0;

  constructor(readonly program: Program, readonly watch: Watch, premises?: Premises) {
    const plan = (block: number, index: number) => ({ now: program.blocks[block].steps[index] });
    this.walker = new Walker(program, new Set(), plan, premises);
  }

  store(input: Store): Value[] {
    return this.walker.names.map((name) => input.get(name) ?? null);
  }

  /** The case at the entry. The world has only its shape so far. */
  start(world: World, input: Store): Case {
    const stores = [...world.stores, [], this.store(input)];
    return { world: { ...world, stores }, points: [this.walker.entry] };
  }

  output({ stores }: World): Store {
    const { names } = this.walker;
    return new Map(this.program.outputs.map((name) => [name, stores[RIGHT][names.indexOf(name)]]));
  }

  /** A stop for each answer to the questions on the way. */
  *stops(start: Case, kinds: readonly RuleForms[]): Generator<Stop> {
    const most = MOST_POINTS + this.walker.points.length;
    const open = [{ world: start.world, point: start.points[0], passed: 0 }];
    for (let path, paths = 1; (path = open.pop()); paths++) {
      if (paths % 1024 === 0) this.watch.check();
      const { stores, unequal } = path.world;
      const { point, values, length, end } = this.walker.walk(
        path.point,
        stores[RIGHT],
        unequal,
        most - path.passed,
      );
      const world = { ...path.world, stores: stores.with(RIGHT, values) };
      const passed = path.passed + length, points = [point];
      this.work += length + 1;
      const isCut = end.kind === "stretch" && itemsOf(world).length > MOST_ITEMS;
      if (isCut || paths > MOST_PATHS) {
        const doing = isCut
          ? "looks at ever more instructions at once here"
          : "gets here in too many ways";
        return yield { world, points, end: { kind: "unsupported", doing } };
      }
      // Without progress, a fold could undo the last split, and the case would lead to itself.
      if (end.kind === "names" || passed === 0 && (end.kind === "stretch" || end.kind === "rule")) {
        for (const own of split(world, end, kinds)) open.push({ world: own, point, passed });
      } else yield { world, points, end };
    }
  }

  /** The gap at a stop. Unless the run fails there or cannot be followed, it is `doing` this. */
  gap({ world, points: [point], end }: Stop, doing: string): Gap {
    if (end.kind === "failure") doing = "fails here";
    // Nothing in an inverter is dynamic, so the word would only puzzle.
    if (end.kind === "unsupported") doing = end.doing.replace("static ", "");
    return { world, faults: [doubt(`L-inv ${doing}`, this.walker.points[point].at)] };
  }
}

/** Its cases are closed only if the inverter returns what the model says, for every program. */
export class Inverting implements Follower {
  readonly watch: Watch;
  readonly #printer: WorldPrinter;
  readonly #labels: readonly string[];
  readonly #before: number;

  /** Without `folds` nothing is forgotten, which suits only lists of a known length. */
  constructor(readonly model: Model, readonly run: InverterRun, readonly folds: boolean) {
    this.watch = run.watch;
    this.#printer = new WorldPrinter([[""], [], run.walker.names.map((name) => `${name}=`)]);
    this.#labels = uniqueLabels(run.program);
    this.#before = run.work;
  }

  get work(): number {
    return this.run.work - this.#before;
  }

  first(items: readonly Value[]): Case[] {
    const { kinds, ruleList } = this.model;
    const world = { stores: [[list(items)]], unequal: [], fresh: items.length };
    const rules = listOf(world, kinds.every(isAlike) ? ALIKE : RIGHT, false, kinds);
    return [this.run.start(world, new Map(this.model.input(world, RIGHT)).set(ruleList, rules))];
  }

  text({ world, points: [point] }: Case): string {
    const [shape, , store, facts] = this.#printer.print(world);
    const label = this.#labels[this.run.walker.points[point].block];
    return `L-inv${shape} | ${label}#${point}${store} |${facts}`;
  }

  *follow(start: Case): Generator<Case | Gap> {
    const { run, model: { kinds, encoding } } = this;
    const order = encoding.reverses ? "from last to first" : "in their order";
    for (const stop of run.stops(start, kinds)) {
      const { world, points, end } = stop;
      if (end.kind === "stretch" || end.kind === "rule") {
        const inUse = end.kind === "rule" ? [end.unknown] : [];
        yield { world: this.folds ? fold(world, inUse, kinds, true) : world, points };
      } else if (end.kind !== "exit" || !this.#isInverse(world)) {
        yield run.gap(stop, `ends here without each instruction's inverse, ${order}`);
      }
    }
  }

  #isInverse(world: World): boolean {
    const expected = this.model.input(world, LEFT);
    return this.run.output(world).entries().every(([name, value]) =>
      equal(rewrite(value, (part) => withView(part, ALIKE, LEFT)), expected.get(name)!)
    );
  }
}
