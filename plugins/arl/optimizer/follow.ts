/** Follows each value through the replacements of a program, and notes what is done to it. */
import { equal, type Value, type Watch } from "../../kit/mod.ts";
import {
  eachLeaf,
  ends,
  type Expression,
  halves,
  partsOf,
  type Pattern,
  type Program,
  type Provenance,
  reversePostorder,
  type Step,
} from "../mod.ts";
import { withConstantsMoved } from "./constants.ts";
import { allowance, lookAt } from "./measure.ts";
import { Demands, Shape } from "./shapes.ts";

/** The value of each variable that is followed, by its number. */
export type Shapes = readonly Shape[];

/**
 * Something that a block does to a value. Moving it from one variable to another is not among them.
 */
export type Event =
  | { kind: "make"; shape: Shape; by: Provenance }
  | { kind: "open"; shape: Shape; by: Provenance; halves: readonly [Shape, Shape] }
  | { kind: "match"; shape: Shape; by: Provenance; value: Value }
  /** An update or an assertion, with the values of its variables in the order of its text. */
  | { kind: "step"; step: Step; reads: Shapes; result?: Shape };

/** A block in terms of values. `fi` and `if` hold the values that those tests read. */
export interface Trace {
  readonly start: Shapes;
  readonly fi: Shapes;
  readonly events: readonly Event[];
  readonly if: Shapes;
  readonly end: Shapes;
}

function nil(name?: string): Shape {
  return new Shape(null, undefined, name);
}

class Follower {
  readonly events: Event[] = [];

  constructor(
    readonly numbers: ReadonlyMap<string, number>,
    readonly demands: Demands,
    readonly shapes: Shape[],
  ) {}

  make(shape: Shape, by: Provenance): Shape {
    this.events.push({ kind: "make", shape, by });
    return shape;
  }

  require(shape: Shape, value: Value, by: Provenance): void {
    if (shape.value === undefined || !equal(shape.value, value)) this.demands.store(shape);
    else this.demands.needWhole(shape);
    this.events.push({ kind: "match", shape, by, value });
  }

  /** The values that these expressions read. */
  read(parts: readonly Expression[]): Shape[] {
    const reads: Shape[] = [];
    const use = (shape?: Shape): undefined => {
      if (!shape) return;
      this.demands.needWhole(shape);
      shape.copies++;
    };
    const visit = (e: Expression): Shape | undefined => {
      if (e.kind === "constant") return;
      if (e.kind === "binary") return use(visit(e.left)), use(visit(e.right));
      if (e.kind === "unary") {
        const operand = visit(e.operand);
        return operand && selected(e.operator, operand) || use(operand);
      }
      const number = this.numbers.get(e.name);
      if (number !== undefined) return reads[reads.length] = this.shapes[number];
    };
    for (const part of parts) use(visit(part));
    return reads;
  }

  perform(step: Step): void {
    if (step.kind === "replace") return this.#replace(step);
    const reads = this.read(partsOf(step));
    const number = step.kind === "update" ? this.numbers.get(step.target.name) : undefined;
    if (number === undefined) return void this.events.push({ kind: "step", step, reads });
    this.demands.store(reads[0]);
    this.events.push({
      kind: "step",
      step,
      reads,
      result: this.shapes[number] = this.demands.unknown(),
    });
  }

  #replace(step: Step & { kind: "replace" }): void {
    const { numbers, shapes } = this, emptied = new Set<string>();
    const build = (p: Pattern): Shape => {
      if (p.kind === "constant") return this.make(new Shape(p.value, undefined), step);
      if (p.kind === "variable") return emptied.add(p.name), shapes[numbers.get(p.name)!];
      return this.make(new Shape(undefined, [build(p.left), build(p.right)]), step);
    };
    const match = (p: Pattern, shape: Shape): void => {
      if (p.kind === "constant") return this.require(shape, p.value, step);
      if (p.kind === "variable") {
        const number = numbers.get(p.name)!;
        if (!emptied.delete(p.name)) this.require(shapes[number], null, step);
        shape.name ??= p.name;
        shapes[number] = shape;
        return;
      }
      if (!shape.isPair) this.demands.store(shape);
      const halves = shape.open() ?? [this.demands.unknown(), this.demands.unknown()];
      shape.opened = true;
      this.events.push({ kind: "open", shape, by: step, halves });
      match(p.left, halves[0]);
      match(p.right, halves[1]);
    };
    const parts = halves(step.left, step.right), built = parts.map(([, right]) => build(right));
    parts.forEach(([left], i) => match(left, built[i]));
    for (const name of emptied) {
      shapes[numbers.get(name)!] = this.make(nil(name), step);
    }
  }
}

/** The half that an operator takes of a pair that a pattern made. */
export function selected(operator: string, { value, halves }: Shape): Shape | undefined {
  return operator === "!" || value !== undefined ? undefined : halves?.[operator === "hd" ? 0 : 1];
}

/**
 * Numbers the variables that occur in a replacement. No other can gain or lose a value by a move.
 */
export function movedVariables({ blocks }: Program): Map<string, number> {
  const numbers = new Map<string, number>();
  const note = (leaf: Expression): unknown =>
    leaf.kind === "variable" && numbers.getOrInsert(leaf.name, numbers.size);
  for (const { steps } of blocks) {
    for (const step of steps) {
      if (step.kind === "replace") eachLeaf(step.left, note), eachLeaf(step.right, note);
    }
  }
  return numbers;
}

/**
 * The trace of each block that the entry reaches, or nothing if that is too much work. One visit
 * to each block is enough: a join goes on with the values that reach it first, and those that come
 * later only add demands.
 */
export function follow(
  program: Program,
  numbers: ReadonlyMap<string, number>,
  watch: Watch,
): (Trace | undefined)[] | undefined {
  const { blocks } = program, demands = new Demands(), names = [...numbers.keys()];
  const spare = allowance(program) - blocks.length * numbers.size;
  const inputs = new Set(program.inputs), outputs = new Set(program.outputs);
  const starts: Shapes[] = new Array(blocks.length);
  const traces: (Trace | undefined)[] = blocks.map(() => undefined);
  for (const b of reversePostorder(program)) {
    if (demands.meetings > spare) return undefined;
    const { from, steps, jump } = blocks[b];
    lookAt(program, b, watch);
    // Outside the program, a variable that is no input or output is a nil that nothing stores.
    const start = starts[b] ??
      names.map((name) => inputs.has(name) ? demands.unknown(name) : nil());
    const follower = new Follower(numbers, demands, [...start]), end = follower.shapes;
    if (!from) {
      names.forEach((name, i) =>
        inputs.has(name) || (end[i] = follower.make(nil(name), blocks[b]))
      );
    }
    const fi = from?.test ? follower.read([from.test]) : [];
    for (const step of withConstantsMoved(steps)) follower.perform(step);
    const test = jump?.test ? follower.read([jump.test]) : [];
    if (!jump) {
      names.forEach((name, i) => {
        if (outputs.has(name)) return demands.store(end[i]);
        follower.require(end[i], null, blocks[b]);
        end[i] = nil();
      });
    }
    for (const to of ends(jump)) {
      if (starts[to]) starts[to].forEach((shape, i) => demands.meet(shape, end[i]));
      else starts[to] = end;
    }
    traces[b] = { start, fi, events: follower.events, if: test, end };
  }
  demands.settle();
  return traces;
}
