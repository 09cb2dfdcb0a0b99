/** Follows each value through the replacements of a program, and notes what is done to it. */
import { equal, type Value } from "../../../kit/mod.ts";
import {
  type Block,
  eachLeaf,
  eachLeafOfBlock,
  type Expression,
  halves,
  partsOf,
  type Pattern,
  type Program,
  type Provenance,
  type Step,
} from "../../mod.ts";
import type { Budget } from "../bounds.ts";
import { VariableMap } from "../variable_map.ts";
import { walkOnce } from "../walk.ts";
import { withConstantsMoved } from "./constants.ts";
import { EscapeAnalysis, Shape } from "./shapes.ts";

export type Shapes = readonly Shape[];

/** Something that a block does to a value, other than moving it between variables. */
export type ValueEvent =
  | { kind: "make"; shape: Shape; by: Provenance }
  | { kind: "open"; shape: Shape; by: Provenance; halves: readonly [Shape, Shape] }
  | { kind: "match"; shape: Shape; by: Provenance; value: Value }
  /** An update or an assertion, with the values of its variables in the order of its text. */
  | { kind: "step"; step: Step; reads: Shapes; result?: Shape };

/** A block in terms of values. `fi` and `if` hold the values that those tests read. */
export interface BlockTrace {
  /** The numbers of the moved variables that it may use. `start` and `end` hold their values. */
  readonly variables: readonly number[];
  readonly start: Shapes;
  readonly fi: Shapes;
  readonly events: readonly ValueEvent[];
  readonly if: Shapes;
  readonly end: Shapes;
}

function nil(name?: string): Shape {
  return new Shape(null, undefined, name);
}

class Tracer {
  readonly events: ValueEvent[] = [];

  constructor(
    readonly escapes: EscapeAnalysis,
    readonly shapes: VariableMap<Shape>,
  ) {}

  make(shape: Shape, by: Provenance): Shape {
    this.events.push({ kind: "make", shape, by });
    return shape;
  }

  require(shape: Shape, value: Value, by: Provenance): void {
    if (shape.value === undefined || !equal(shape.value, value)) this.escapes.store(shape);
    else this.escapes.needWhole(shape);
    this.events.push({ kind: "match", shape, by, value });
  }

  /** The values that these expressions read. */
  read(parts: readonly Expression[]): Shape[] {
    const reads: Shape[] = [];
    const use = (shape?: Shape): undefined => {
      if (!shape) return;
      this.escapes.needWhole(shape);
      shape.copies++;
    };
    const visit = (e: Expression): Shape | undefined => {
      if (e.kind === "constant") return;
      if (e.kind === "binary") return use(visit(e.left)), use(visit(e.right));
      if (e.kind === "unary") {
        const operand = visit(e.operand);
        return operand && selectedHalf(e.operator, operand) || use(operand);
      }
      const shape = this.shapes.get(e.name);
      if (shape) reads.push(shape);
      return shape;
    };
    for (const part of parts) use(visit(part));
    return reads;
  }

  perform(step: Step): void {
    if (step.kind === "replace") return this.#replace(step);
    const reads = this.read(partsOf(step));
    if (step.kind !== "update" || !this.shapes.get(step.target.name)) {
      return void this.events.push({ kind: "step", step, reads });
    }
    const result = this.escapes.unknown();
    this.escapes.store(reads[0]);
    this.shapes.set(step.target.name, result);
    this.events.push({ kind: "step", step, reads, result });
  }

  #replace(step: Step & { kind: "replace" }): void {
    const parts = halves(step.left, step.right);
    const built = parts.map(([, right]) => this.#build(right, step));
    parts.forEach(([left], i) => this.#match(left, built[i], step));
    eachLeaf(step.right, (leaf) => {
      if (leaf.kind !== "variable" || this.shapes.get(leaf.name)) return;
      this.shapes.set(leaf.name, this.make(nil(leaf.name), step));
    });
  }

  /** Its variables have no value until the replacement ends. */
  #build(p: Pattern, by: Step): Shape {
    if (p.kind === "variable") return this.shapes.set(p.name, undefined)!;
    if (p.kind === "constant") return this.make(new Shape(p.value, undefined), by);
    return this.make(new Shape(undefined, [this.#build(p.left, by), this.#build(p.right, by)]), by);
  }

  #match(p: Pattern, shape: Shape, by: Step): void {
    if (p.kind === "constant") return this.require(shape, p.value, by);
    if (p.kind === "variable") {
      const old = this.shapes.set(p.name, shape);
      if (old) this.require(old, null, by);
      shape.name ??= p.name;
      return;
    }
    if (!shape.isPair) this.escapes.store(shape);
    const halves = shape.open() ?? [this.escapes.unknown(), this.escapes.unknown()];
    shape.opened = true;
    this.events.push({ kind: "open", shape, by, halves });
    this.#match(p.left, halves[0], by);
    this.#match(p.right, halves[1], by);
  }
}

/** What `hd` or `tl` takes from a pair that a pattern has built. */
export function selectedHalf(operator: string, { value, halves }: Shape): Shape | undefined {
  return operator === "!" || value !== undefined ? undefined : halves?.[operator === "hd" ? 0 : 1];
}

/** Numbers the variables that occur in a replacement. */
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

/** Up to so many variables, it is quicker to take all than to look which a block uses. */
const FEW = 16;

/** The numbers of the moved variables that a block uses. */
function usedBy(block: Block, numbers: ReadonlyMap<string, number>): number[] {
  const used = new Set<number>();
  eachLeafOfBlock(block, (leaf) => {
    if (leaf.kind === "variable" && numbers.has(leaf.name)) used.add(numbers.get(leaf.name)!);
  });
  return [...used].sort((a, b) => a - b);
}

/** The trace of each block that the entry reaches, or nothing if that is too much work. */
export function traceValues(
  program: Program,
  numbers: ReadonlyMap<string, number>,
  budget: Budget,
): (BlockTrace | undefined)[] | undefined {
  const { blocks } = program, escapes = new EscapeAnalysis(), names = [...numbers.keys()];
  const all = [...numbers.values()],
    inputs = new Set(program.inputs),
    outputs = new Set(program.outputs);
  const traces: (BlockTrace | undefined)[] = blocks.map(() => undefined);
  // Outside the program, a variable that is no input or output is a nil that nothing stores.
  const initial = new VariableMap<Shape>(numbers);
  for (const name of names) initial.set(name, inputs.has(name) ? escapes.unknown(name) : nil());
  const finished = walkOnce(program, budget, initial, {
    visit(b, state) {
      const { from, steps, jump } = blocks[b];
      const variables = from && jump && all.length > FEW ? usedBy(blocks[b], numbers) : all;
      const values = (): Shapes => variables.map((i) => state.get(names[i])!);
      const tracer = new Tracer(escapes, state), start = values();
      for (const name of from ? [] : names) {
        if (!inputs.has(name)) state.set(name, tracer.make(nil(name), blocks[b]));
      }
      const fi = from?.test ? tracer.read([from.test]) : [];
      for (const step of withConstantsMoved(steps)) tracer.perform(step);
      const test = jump?.test ? tracer.read([jump.test]) : [];
      for (const name of jump ? [] : names) {
        if (outputs.has(name)) escapes.store(state.get(name)!);
        else tracer.require(state.get(name)!, null, blocks[b]), state.set(name, nil());
      }
      traces[b] = { variables, start, fi, events: tracer.events, if: test, end: values() };
    },
    meet: (first, other) => budget.left -= escapes.meet(first!, other!),
  });
  escapes.settle();
  return finished ? traces : undefined;
}
