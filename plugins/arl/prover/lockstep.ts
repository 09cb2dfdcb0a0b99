/** Follows one case to the cases that come after it. This is the heart of the proof. */
import { type Fault, list, nounsOf, type Value, type Watch } from "../../kit/mod.ts";
import {
  fold,
  type Halt,
  itemsOf,
  LEFT,
  type OpenQuestion,
  type ResidualEvent,
  RIGHT,
  split,
  unknownName,
  type Walk,
  WorldPrinter,
} from "../symbolic/mod.ts";
import { Mirror } from "./mirror.ts";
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
import type { Side } from "./side.ts";

/** How to follow cases. */
interface Strategy {
  /** Without folding nothing is forgotten, which suits only lists of a known length. */
  readonly folds: boolean;
  /** Whether a dynamic variable of int may match one of another name in int⁻¹. */
  readonly renames: boolean;
  /** Whether the right side is answered first, where both ask the same sort of question. */
  readonly rightFirst?: boolean;
}

/** A case has the left side's point and the right's. Once they have diverged, one is absent. */
const ABSENT = -1;
/** In this order the sides keep to the same rule: each finishes it before either takes the next. */
const QUESTION_ORDER = ["names", "stretch", "rule"];

function isQuestion(end: ResidualEvent | Halt): end is OpenQuestion {
  return QUESTION_ORDER.includes(end.kind);
}

export class Lockstep implements Follower {
  readonly mirror: Mirror;
  readonly #printer: WorldPrinter;
  /** Each side's last store that passed the check for growth. A new shape makes new stores. */
  readonly #checked: (readonly Value[])[] = [];
  readonly #mostPoints: number;
  reachesExit = false;
  /** The first test that compared two lists of rules of unknown length. */
  comparison?: Fault;
  work = 0;

  constructor(
    readonly model: Model,
    readonly sides: readonly Side[],
    readonly watch: Watch,
    readonly strategy: Strategy,
  ) {
    this.#mostPoints = sides.reduce((sum, { walker }) => sum + walker.points.length, MOST_POINTS);
    this.mirror = new Mirror(sides, strategy.renames);
    this.#printer = new WorldPrinter([
      Array(model.family.ends + 1).fill(""),
      ...sides.map(({ walker }) => walker.names.map((name) => `${name}=`)),
    ]);
  }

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
      return apart(both, [{ message, at: side.division.why(name).at(-1)?.at }]);
    }
    return [both];
  }

  text({ world, points }: Case): string {
    const [shape, left, right, facts] = this.#printer.print(world);
    const [here, there] = this.sides.map(({ labels, walker }, i) =>
      points[i] === ABSENT ? "-" : `${labels[walker.points[points[i]].block]}#${points[i]}`
    );
    return [shape.slice(1), here + left, there + right, facts.slice(1)].join(" | ");
  }

  *follow(start: Case): Generator<Case | Gap> {
    const { kinds } = this.model;
    const open = [{ now: start, passed: 0 }];
    for (let path, paths = 1; (path = open.pop()); paths++) {
      if (paths % 1024 === 0) this.watch.check();
      const { now, walks, passed } = this.#walk(path.now, path.passed), { world } = now;
      const goOn = (cases: readonly Case[], length: number): void => {
        for (const now of cases) open.push({ now, passed: passed + length });
      };
      const fault = this.#check(now, walks, paths);
      if (fault) {
        yield { world, faults: [fault] };
        continue;
      }
      const ends = walks.filter((walk) => walk !== undefined).map((walk) => walk.end), [end] = ends;
      const questions = (this.strategy.rightFirst ? ends.toReversed() : ends).filter(isQuestion)
        .sort((a, b) => QUESTION_ORDER.indexOf(a.kind) - QUESTION_ORDER.indexOf(b.kind));
      const after = (arm: "next" | "no"): Case => ({
        ...now,
        points: walks.map((walk) =>
          walk ? (walk.end as ResidualEvent & { kind: "if" })[arm] : ABSENT
        ),
      });
      if (questions.length > 0) {
        // Without progress, a fold could undo the last split, and the case would lead to itself.
        if (passed > 0 && questions[0].kind !== "names") {
          const inUse = questions.filter(({ kind }) => kind === "rule").map((q) => q.unknown);
          yield this.strategy.folds ? { ...now, world: fold(world, inUse, kinds) } : now;
        } else goOn(split(world, questions[0], kinds).map((world) => ({ ...now, world })), 0);
      } else if (!now.divergence && !this.mirror.matches(now.points, ends[0], ends[1])) {
        goOn(apart(now, this.#divergence(now, ends)), 0);
      } else if (end.kind === "step") goOn([after("next")], 1);
      else if (end.kind === "if") goOn([after("no"), after("next")], 1);
      else if (end.kind === "fi") yield after("next");
      else if (end.kind === "exit" && now.divergence) yield { world, faults: now.divergence };
      else if (end.kind === "exit") this.reachesExit = true;
    }
  }

  /** Lets each side run its static code for as long as it can. */
  #walk(from: Case, passed: number): { now: Case; walks: (Walk | undefined)[]; passed: number } {
    const { world } = from, stores = [...world.stores];
    const walks = from.points.map((point, i) => {
      if (point === ABSENT) return undefined;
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
    const points = walks.map((walk) => walk?.point ?? ABSENT);
    return {
      now: { world: { ...world, stores }, points, divergence: from.divergence },
      walks,
      passed,
    };
  }

  /** Why a side's walk may not be what the specializer does, or the cases may never end. */
  #check(
    { world, divergence }: Case,
    walks: readonly (Walk | undefined)[],
    paths: number,
  ): Fault | undefined {
    const { part } = nounsOf(this.model.family);
    for (const [i, walk] of walks.entries()) {
      if (!walk) continue;
      const side = this.sides[i], { end, values } = walk;
      const { at } = side.walker.points[walk.point];
      if (end.kind === "unsupported") return doubt(`${side.name} ${end.doing}`, at);
      if (end.kind === "if" && values !== this.#checked[i]) {
        const name = side.growing(values, this.model.input(world, LEFT + i));
        if (name) {
          const growing =
            `${name}, which ${side.name} sets here, keeps growing and is made dynamic`;
          return doubt(growing, side.placeOf(name));
        }
        this.#checked[i] = values;
      }
      if (end.kind === "exit" && !divergence) {
        const name = side.changed(values, this.model.input(world, LEFT + i));
        if (name) return doubt(`${side.name} ends here with another ${name} than it was given`, at);
      }
      if (end.kind === "stretch" && end.compared) {
        this.comparison ??= { message: `${side.name} compares whole lists of ${part}s here`, at };
      }
      if (end.kind === "stretch" && itemsOf(world).length > MOST_ITEMS) {
        return doubt(`${side.name} looks at ever more ${part}s at once here`, at);
      }
      if (paths > MOST_PATHS) return { message: `${side.name} gets here in too many ways`, at };
    }
  }

  /** Where the sides diverge. A failure is shown alone: the other side's place is unrelated. */
  #divergence({ points }: Case, ends: readonly (ResidualEvent | Halt)[]): Fault[] {
    const [left, right] = this.sides.map(({ name, walker }, i) => ({
      name,
      kind: ends[i].kind,
      leaves: `${name} leaves this ${ends[i].kind === "step" ? "step" : "test"} to its residual`,
      at: walker.points[points[i]].at,
    }));
    const { program } = nounsOf(this.model.family);
    for (const [one, other] of [[left, right], [right, left]]) {
      if (one.kind === "failure") {
        return [
          doubt(`${one.name} fails here on a ${program} on which ${other.name} goes on`, one.at),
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

/** Each side of a case, alone. */
function apart({ world, points }: Case, divergence: readonly Fault[]): Case[] {
  return [LEFT, RIGHT].map((gone) => ({
    world: { ...world, stores: world.stores.with(gone, []) },
    points: points.with(gone - LEFT, ABSENT),
    divergence,
  }));
}
