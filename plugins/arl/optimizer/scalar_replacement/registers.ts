/** Rewrites a block over registers: only the values that have to be stored get one. */
import {
  binary,
  type Block,
  constant,
  type Expression,
  mapStep,
  type Step,
  unary,
} from "../../mod.ts";
import { MoveScheduler, type ParallelMove, type Register } from "./moves.ts";
import { Shape } from "./shapes.ts";
import { type BlockTrace, selectedHalf, type Shapes } from "./trace.ts";

/** A whole variable, or a half of a field. Across a jump, a stored value stays in its field. */
export class Field {
  halves?: readonly [Field, Field];
  /** Whether it holds a stored value at a jump, and so needs a name. */
  used = false;

  constructor(readonly variable: string, readonly isWhole: boolean) {}
}

/** Which register is in which field. */
export type FieldRegisters = readonly (readonly [Field, Register])[];

/** A block whose variables, as far as replacements touch them, are registers. */
export interface RegisterBlock {
  readonly start: FieldRegisters;
  readonly fi: Expression | null;
  readonly steps: readonly (Step | ParallelMove)[];
  readonly if: Expression | null;
  readonly end: FieldRegisters;
}

function fieldRegisters(
  shapes: Shapes,
  variables: readonly Field[],
  moves: MoveScheduler,
): FieldRegisters {
  const layout: [Field, Register][] = [], open = [...shapes], fields = [...variables];
  for (let shape; (shape = open.pop());) {
    const field = fields.pop()!;
    if (shape.stored) layout.push([field, moves.register(shape)]);
    else if (shape.halves) {
      open.push(...shape.halves);
      fields.push(
        ...field.halves ??= [new Field(field.variable, false), new Field(field.variable, false)],
      );
    }
  }
  return layout.reverse();
}

/** `variables` are the fields of the variables that `numbers` has, in their order. */
export function overRegisters(
  { from, jump }: Block,
  trace: BlockTrace,
  numbers: ReadonlyMap<string, number>,
  variables: readonly Field[],
  maxDepth: number,
): RegisterBlock {
  const moves = new MoveScheduler(maxDepth), steps: (Step | ParallelMove)[] = [];
  /** A function that rewrites expressions. It must be given them in the order of `reads`. */
  const reading = (reads: Shapes): <E extends Expression>(e: E) => E => {
    let next = 0;
    const value = (e: Expression): Expression => written(visit(e));
    const written = (found: Expression | Shape): Expression =>
      !(found instanceof Shape)
        ? found
        : found.stored
        ? moves.register(found)
        : constant(found.value!);
    const visit = (e: Expression): Expression | Shape => {
      if (e.kind === "constant") return e;
      if (e.kind === "variable") return numbers.has(e.name) ? reads[next++] : e;
      if (e.kind === "binary") return binary(e.operator, value(e.left), value(e.right));
      const operand = visit(e.operand);
      const half = operand instanceof Shape && !operand.stored && selectedHalf(e.operator, operand);
      return half || unary(e.operator, written(operand));
    };
    return (e) => value(e) as typeof e;
  };
  const endSeries = (): void => {
    for (const move of moves.finish()) steps.push(move);
  };

  const used = trace.variables.map((i) => variables[i]);
  const start = fieldRegisters(trace.start, used, moves);
  const fi = from?.test ? reading(trace.fi)(from.test) : null;
  const lastStep = jump ? Infinity : trace.events.findLastIndex(({ kind }) => kind === "step");
  trace.events.forEach((event, i) => {
    if (event.kind === "make") moves.make(event.shape, event.by);
    else if (event.kind === "open") moves.open(event.shape, event.halves, event.by);
    else if (event.kind === "match") moves.match(event.shape, event.value, event.by, i > lastStep);
    else {
      const { step, reads, result } = event;
      endSeries();
      steps.push(reads.length > 0 ? mapStep(step, reading(reads)) : step);
      if (result) moves.assign(result, moves.register(reads[0]));
    }
  });
  endSeries();
  const test = jump?.test ? reading(trace.if)(jump.test) : null;
  return { start, fi, steps, if: test, end: fieldRegisters(trace.end, used, moves) };
}
