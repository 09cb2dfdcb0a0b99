/** Rewrites a block over cells: only the values that have to be stored get one. */
import {
  binary,
  type Block,
  constant,
  type Expression,
  mapStep,
  type Step,
  unary,
} from "../mod.ts";
import { selected, type Shapes, type Trace } from "./follow.ts";
import { type Cell, type Move, Moves } from "./moves.ts";
import { Shape } from "./shapes.ts";

/**
 * A variable, or a half of a part. At a jump, a stored value is known by the part that it is in.
 */
export class Part {
  halves?: readonly [Part, Part];
  /** Whether it holds a stored value at a jump, and so needs a name. */
  used = false;

  constructor(readonly variable: string, readonly isWhole: boolean) {}
}

/** Which cell is in which part. */
export type Layout = readonly (readonly [Part, Cell])[];

/** A block whose variables, as far as replacements touch them, are cells. */
export interface Plan {
  readonly start: Layout;
  readonly fi: Expression | null;
  readonly steps: readonly (Step | Move)[];
  readonly if: Expression | null;
  readonly end: Layout;
}

function layoutOf(shapes: Shapes, variables: readonly Part[], moves: Moves): Layout {
  const layout: [Part, Cell][] = [], open = [...shapes], parts = [...variables];
  for (let shape; (shape = open.pop());) {
    const part = parts.pop()!;
    if (shape.stored) layout.push([part, moves.cell(shape)]);
    else if (shape.halves) {
      open.push(...shape.halves);
      parts.push(
        ...part.halves ??= [new Part(part.variable, false), new Part(part.variable, false)],
      );
    }
  }
  return layout.reverse();
}

/** `variables` are the parts of the variables that `numbers` has, in their order. */
export function plan(
  { from, jump }: Block,
  trace: Trace,
  numbers: ReadonlyMap<string, number>,
  variables: readonly Part[],
  deepest: number,
): Plan {
  const moves = new Moves(deepest), steps: (Step | Move)[] = [];
  /**
   * Returns a function that rewrites expressions, which it must be given in the order of `reads`.
   */
  const reading = (reads: Shapes): <E extends Expression>(e: E) => E => {
    let next = 0;
    const value = (e: Expression): Expression => written(visit(e));
    const written = (found: Expression | Shape): Expression =>
      !(found instanceof Shape) ? found : found.stored ? moves.cell(found) : constant(found.value!);
    const visit = (e: Expression): Expression | Shape => {
      if (e.kind === "constant") return e;
      if (e.kind === "variable") return numbers.has(e.name) ? reads[next++] : e;
      if (e.kind === "binary") return binary(e.operator, value(e.left), value(e.right));
      const operand = visit(e.operand);
      const half = operand instanceof Shape && !operand.stored && selected(e.operator, operand);
      return half || unary(e.operator, written(operand));
    };
    return (e) => value(e) as typeof e;
  };
  const endSeries = (): void => {
    for (const move of moves.finish()) steps.push(move);
  };

  const start = layoutOf(trace.start, variables, moves);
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
      if (result) moves.assign(result, moves.cell(reads[0]));
    }
  });
  endSeries();
  const test = jump?.test ? reading(trace.if)(jump.test) : null;
  return { start, fi, steps, if: test, end: layoutOf(trace.end, variables, moves) };
}
