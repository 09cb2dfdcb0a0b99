/** Goes through a program as its generating extension does, under one division for all points. */
import type { Names, Place, Value } from "../../kit/mod.ts";
import { reversePostorder } from "../graph/mod.ts";
import {
  assertion,
  constant,
  declared,
  entryOf,
  evaluable,
  type Expression,
  foldBinary,
  foldLogic,
  foldUnary,
  type Link,
  mayFail,
  mentions,
  type Program,
  residualExpression,
  type ResidualMaker,
  type Step,
  update,
} from "../syntax/mod.ts";
import { Evaluator, type Halt, type Inequality, type Premises } from "./evaluator.ts";

/** What is left to the residual. `next` and `no` are the points that follow. */
export type ResidualEvent =
  | { readonly kind: "step"; readonly step: Step; readonly next: number }
  | { readonly kind: "if"; readonly test: Expression; readonly next: number; readonly no: number }
  | { readonly kind: "fi"; readonly test: Expression; readonly arm: boolean; readonly next: number }
  | { readonly kind: "exit" };

/** A place before a come-from, a step or a jump. */
export interface Point {
  readonly block: number;
  readonly at?: Place;
  /** Does what stands here. Returns the next point if that leaves nothing to the residual. */
  perform(): number | ResidualEvent;
}

/** Where a walk ended, and why. It has not passed that point. */
export interface Walk {
  readonly point: number;
  readonly values: readonly Value[];
  /** The points that it passed. */
  readonly length: number;
  readonly end: ResidualEvent | Halt;
}

/** The parts of a block's step that are done now, and left to the residual. */
export type Planner = (block: number, index: number) => { now?: Step; later?: Step };

type Residual = () => Expression;

/** Evaluates the static parts when it is called, and folds as the specializer does. */
function residualMaker(evaluator: Evaluator): ResidualMaker<Residual> {
  return {
    finished: (e) => () => e,
    value: (e) => () => constant(evaluator.shown(e)),
    choice(test, makeYes, makeNo) {
      const yes = makeYes(), no = makeNo();
      return () => {
        const value = evaluator.value(test), a = yes(), b = no();
        return value !== null ? a : b;
      };
    },
    unary: (operator, operand) => () => {
      const a = operand();
      if (a.kind === "constant" && !evaluator.canApply(operator, a.value)) return a;
      return foldUnary(operator, a);
    },
    binary: (operator, left, right) => () => {
      const a = left(), b = right(), known = a.kind === "constant" && b.kind === "constant";
      return known && !evaluator.canApply(operator, a.value, b.value)
        ? a
        : foldBinary(operator, a, b);
    },
    logic: (operator, left, right) => () => foldLogic(operator, left(), right()),
  };
}

export class Walker {
  /** The static variables, in the order of a store's values. */
  readonly names: readonly string[];
  readonly points: Point[] = [];
  readonly entry: number;
  readonly #evaluator: Evaluator;
  /** Each block's first point: the arrival by its true arm. That by its false arm is the next. */
  readonly #first: number[] = [];

  constructor(
    readonly program: Program,
    readonly dynamic: Names,
    plan: Planner,
    premises: Premises = {},
  ) {
    this.names = declared(program).filter((name) => !dynamic.has(name));
    this.#evaluator = new Evaluator(new Map(this.names.map((name, i) => [name, i])), premises);
    for (const block of reversePostorder(program)) {
      const { from, steps, jump, at } = program.blocks[block];
      const add = (place: Place | undefined, perform: Point["perform"]): number =>
        this.points.push({ block, at: place ?? at, perform });
      this.#first[block] = this.points.length;
      const body = this.bodyOf(block);
      if (from) {
        for (const arm of [true, false]) add(from.at, this.#arrival(from, arm, body));
      }
      steps.forEach(({ at }, index) => {
        const { now, later } = plan(block, index);
        if (now) add(at, this.#now(now, this.points.length + 1));
        if (later) add(at, this.#later(later, this.points.length + 1));
      });
      add(jump?.at, jump ? this.#jump(block, jump) : this.#exit());
    }
    this.entry = this.#first[entryOf(program)];
  }

  /** The point just after a block's come-from. */
  bodyOf(block: number): number {
    return this.#first[block] + (this.program.blocks[block].from ? 2 : 0);
  }

  /** Runs the static code from a point. It gives up after `most` points, or when `until` holds. */
  walk(
    point: number,
    values: readonly Value[],
    unequal: readonly Inequality[],
    most: number,
    until?: (next: number) => boolean,
  ): Walk {
    const evaluator = this.#evaluator;
    evaluator.values = values;
    evaluator.unequal = unequal;
    evaluator.halt = undefined;
    for (let length = 0;; length++) {
      if (length >= most) {
        evaluator.halt = { kind: "unsupported", doing: "runs this static loop for ever" };
      }
      const next = evaluator.halt ?? this.points[point].perform(), end = evaluator.halt ?? next;
      if (typeof end !== "number") return { point, values: evaluator.values, length, end };
      point = end;
      if (until?.(point)) most = 0;
    }
  }

  #residual(e: Expression, onlyTruth = true): Residual {
    return residualExpression(e, this.dynamic, onlyTruth, residualMaker(this.#evaluator));
  }

  #now(step: Step, next: number): Point["perform"] {
    return () => (this.#evaluator.step(step), next);
  }

  #later(step: Step, next: number): Point["perform"] {
    if (step.kind === "update") {
      const value = this.#residual(step.value, false);
      return () => ({ kind: "step", step: update(step.target, step.operator, value()), next });
    }
    if (step.kind !== "assert") return () => ({ kind: "step", step, next });
    const residual = this.#residual(step.test);
    return () => {
      const test = residual();
      if (test.kind !== "constant") return { kind: "step", step: assertion(test), next };
      this.#evaluator.require(test.value !== null);
      return next;
    };
  }

  /** A link whose two ends are one block. A test on it decides nothing, but may fail. */
  #plainLink({ test: source }: Link, next: () => number): Point["perform"] {
    if (!source) return next;
    if (!mentions(source, this.dynamic)) {
      return () => (this.#evaluator.checkFailure(source), next());
    }
    const residual = this.#residual(source);
    return () => {
      const test = residual();
      if (!mayFail(test)) return next();
      return { kind: "step", step: assertion(evaluable(test)), next: next() };
    };
  }

  #arrival(from: Link, arm: boolean, next: number): Point["perform"] {
    if (from.yes === from.no) return this.#plainLink(from, () => next);
    const residual = this.#residual(from.test!);
    return () => {
      const test = residual();
      if (test.kind !== "constant") return { kind: "fi", test, arm, next };
      this.#evaluator.require((test.value !== null) === arm);
      return next;
    };
  }

  #jump(block: number, jump: Link): Point["perform"] {
    const arrival = (to: number): number =>
      this.#first[to] + (this.program.blocks[to].from!.yes === block ? 0 : 1);
    if (jump.yes === jump.no) return this.#plainLink(jump, () => arrival(jump.yes));
    const residual = this.#residual(jump.test!);
    return () => {
      const test = residual();
      if (test.kind === "constant") return arrival(test.value !== null ? jump.yes : jump.no);
      return { kind: "if", test, next: arrival(jump.yes), no: arrival(jump.no) };
    };
  }

  #exit(): Point["perform"] {
    const evaluator = this.#evaluator, outputs = new Set(this.program.outputs);
    return () => {
      evaluator.require(this.names.every((x, i) => outputs.has(x) || evaluator.values[i] === null));
      return { kind: "exit" };
    };
  }
}
