/** Follows one case to the cases that come after it. This is the heart of the proof. */
import { type Fault, list, type Place, type Value, type Watch } from "../../kit/mod.ts";
import {
  type Event,
  fold,
  type Halt,
  itemsOf,
  type Question,
  split,
  unknownName,
  type Walk,
  type World,
  WorldPrinter,
} from "../symbolic/mod.ts";
import { Mirror } from "./mirror.ts";
import { LEFT, type Model, RIGHT } from "./model.ts";
import type { Side } from "./side.ts";

/** Where the two sides stand, for all programs that the world stands for. */
export interface Case {
  readonly world: World;
  /** The left side's point and the right's. Once they have parted, one is `GONE`. */
  readonly points: readonly number[];
  /** How they parted. The side that is left must never reach its exit. */
  readonly parting?: readonly Fault[];
}

/** What `follow` reports. */
export interface Listener {
  next(successor: Case): void;
  /** The argument does not go through for the programs of this world. */
  stuck(world: World, faults: readonly Fault[]): void;
}

/** How to follow cases. */
export interface Manner {
  /** Without folding nothing is forgotten, which suits only lists of a known length. */
  readonly folds: boolean;
  /** Whether a dynamic variable of int may answer to one of another name in int⁻¹. */
  readonly renames: boolean;
}

const GONE = -1;
/** The points that may be passed again between two cases, and the ways that lead from one case. */
const MOST_POINTS = 10_000, MOST_PATHS = 1e6;
/** A scan cuts its list into just a few items. */
const MOST_ITEMS = 8;
/** Both sides finish with a rule before either moves on, and come to the next before it is opened. */
const URGENCY = ["names", "stretch", "rule"];

function isQuestion(end: Event | Halt): end is Question {
  return URGENCY.includes(end.kind);
}

export class Lockstep {
  readonly mirror: Mirror;
  readonly #printer: WorldPrinter;
  /** For each side, the last store that was found not to grow. */
  readonly #bounded: (readonly Value[])[] = [];
  readonly #mostPoints: number;
  reachesExit = false;
  /** The first test that compared two lists of rules of unknown length. */
  comparison?: Fault;
  /** The points that all walks have passed or stopped at. */
  work = 0;

  constructor(
    readonly model: Model,
    readonly sides: readonly Side[],
    readonly watch: Watch,
    readonly manner: Manner,
  ) {
    this.#mostPoints = sides.reduce((sum, { walker }) => sum + walker.points.length, MOST_POINTS);
    this.mirror = new Mirror(sides, manner.renames);
    this.#printer = new WorldPrinter([
      Array(model.family.ends + 1).fill(""),
      ...sides.map(({ walker }) => walker.names.map((name) => `${name}=`)),
    ]);
  }

  /** The cases at the entries, for a list of these items. Their ids are 0, 1, …. */
  first(items: readonly Value[]): Case[] {
    const { model, sides } = this;
    const ends = Array.from({ length: model.family.ends }, (_, i) => unknownName(items.length + i));
    const shape = [list(items), ...ends];
    const bare = { stores: [shape], unequal: [], fresh: items.length + ends.length };
    const stores = [shape, ...sides.map((side, i) => side.store(model.input(bare, LEFT + i)))];
    const both = { world: { ...bare, stores }, points: sides.map(({ walker }) => walker.entry) };
    for (const name of model.given) {
      const side = sides.find(({ walker }) => walker.dynamic.has(name));
      if (!side) continue;
      const message = `the input ${name} becomes dynamic here, so each residual starts with ` +
        "its own copy of it, and the proof could not rule out that the two differ";
      return parted(both, [{ message, at: side.division.why(name).at(-1)?.at }]);
    }
    return [both];
  }

  /** Cases with one text stand for the same. */
  text({ world, points }: Case): string {
    const [shape, left, right, facts] = this.#printer.print(world);
    const [here, there] = this.sides.map(({ labels, walker }, i) =>
      points[i] === GONE ? "-" : `${labels[walker.points[points[i]].block]}#${points[i]}`
    );
    return [shape.slice(1), here + left, there + right, facts.slice(1)].join(" | ");
  }

  /** Each successor is at least one point further on, and together they leave no program out. */
  follow(start: Case, listener: Listener): void {
    const { kinds } = this.model;
    const open = [{ now: start, passed: 0 }];
    for (let path, paths = 1; (path = open.pop()); paths++) {
      if (paths % 1024 === 0) this.watch.check();
      const { now, walks, passed } = this.#walk(path.now, path.passed), { world } = now;
      const goOn = (cases: readonly Case[], length: number): void => {
        for (const now of cases) open.push({ now, passed: passed + length });
      };
      const fault = this.#beyond(now, walks, paths);
      if (fault) {
        listener.stuck(world, [fault]);
        continue;
      }
      const ends = walks.flatMap((walk) => walk?.end ?? []), [end] = ends;
      const questions = ends.filter(isQuestion)
        .sort((a, b) => URGENCY.indexOf(a.kind) - URGENCY.indexOf(b.kind));
      const after = (arm: "next" | "no"): Case => ({
        ...now,
        points: walks.map((walk) => walk ? (walk.end as Event & { kind: "if" })[arm] : GONE),
      });
      if (questions.length > 0) {
        // Folding before any progress could undo the last split, and close a cycle that shows nothing.
        if (passed > 0 && questions[0].kind !== "names") {
          const inUse = questions.filter(({ kind }) => kind === "rule").map((q) => q.unknown);
          listener.next(this.manner.folds ? { ...now, world: fold(world, inUse, kinds) } : now);
        } else goOn(split(world, questions[0], kinds).map((world) => ({ ...now, world })), 0);
      } else if (!now.parting && !this.mirror.answers(now.points, ends[0], ends[1])) {
        goOn(parted(now, this.#parting(now, ends)), 0);
      } else if (end.kind === "step") goOn([after("next")], 1);
      else if (end.kind === "if") goOn([after("no"), after("next")], 1);
      else if (end.kind === "fi") listener.next(after("next"));
      else if (end.kind === "exit" && now.parting) listener.stuck(world, now.parting);
      else if (end.kind === "exit") this.reachesExit = true;
    }
  }

  /** Lets each side run its static code for as long as it can. */
  #walk(from: Case, passed: number): { now: Case; walks: (Walk | undefined)[]; passed: number } {
    const { world } = from, stores = [...world.stores];
    const walks = from.points.map((point, i) => {
      if (point === GONE) return undefined;
      const walk = this.sides[i].walker.walk(
        point,
        stores[LEFT + i],
        world.unequal,
        this.#mostPoints - passed,
      );
      stores[LEFT + i] = walk.values;
      passed += walk.length;
      this.work += walk.length + 1;
      return walk;
    });
    const points = walks.map((walk) => walk?.point ?? GONE);
    return { now: { world: { ...world, stores }, points, parting: from.parting }, walks, passed };
  }

  /** Why a side's walk may not be what the specializer does, or the cases may never end. */
  #beyond(
    { world, parting }: Case,
    walks: readonly (Walk | undefined)[],
    paths: number,
  ): Fault | undefined {
    for (const [i, walk] of walks.entries()) {
      if (!walk) continue;
      const side = this.sides[i], { end, values } = walk;
      const { at } = side.walker.points[walk.point];
      if (end.kind === "beyond") return doubt(`${side.name} ${end.doing}`, at);
      if (end.kind === "if" && values !== this.#bounded[i]) {
        const name = side.growing(values, this.model.input(world, LEFT + i));
        if (name) {
          const growing =
            `${name}, which ${side.name} sets here, keeps growing and is made dynamic`;
          return doubt(growing, side.placeOf(name));
        }
        this.#bounded[i] = values;
      }
      if (end.kind === "exit" && !parting) {
        const name = side.changed(values, this.model.input(world, LEFT + i));
        if (name) return doubt(`${side.name} ends here with another ${name} than it was given`, at);
      }
      if (end.kind === "stretch" && end.compared) {
        this.comparison ??= { message: `${side.name} compares whole lists of rules here`, at };
      }
      if (end.kind === "stretch" && itemsOf(world).length > MOST_ITEMS) {
        return doubt(
          `${side.name} looks at ever more rules at once here`,
          at,
        );
      }
      if (paths > MOST_PATHS) {
        return {
          message: `${side.name} has too many ways to get here for a proof to try each`,
          at,
        };
      }
    }
  }

  /** Where the sides differ. Beside a failure or a text, the other side's next event says nothing. */
  #parting({ points }: Case, ends: readonly (Event | Halt)[]): Fault[] {
    const [left, right] = this.sides.map(({ name, walker }, i) => ({
      name,
      kind: ends[i].kind,
      leaves: `${name} leaves this ${ends[i].kind === "step" ? "step" : "test"} to its residual`,
      at: walker.points[points[i]].at,
    }));
    for (const [one, other] of [[left, right], [right, left]]) {
      if (one.kind === "failure") {
        return [
          doubt(`${one.name} fails here on a machine on which ${other.name} goes on`, one.at),
        ];
      }
      if (one.kind === "exit" && other.kind !== "failure") {
        return [doubt(`${other.leaves} when ${one.name} is at its exit`, other.at)];
      }
    }
    return [
      doubt(`the residuals differ where ${left.leaves}`, left.at),
      { message: `in its place, ${right.leaves}`, at: right.at },
    ];
  }
}

/** A case stands for more than can happen, so what goes wrong in it is only ever a doubt. */
export function doubt(event: string, at?: Place): Fault {
  return { message: `the proof could not rule out that ${event}`, at };
}

/** Each side of a case, alone. */
function parted({ world, points }: Case, parting: readonly Fault[]): Case[] {
  return [LEFT, RIGHT].map((gone) => ({
    world: { ...world, stores: world.stores.with(gone, []) },
    points: points.with(gone - LEFT, GONE),
    parting,
  }));
}
