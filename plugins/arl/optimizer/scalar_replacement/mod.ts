/**
 * Scalar replacement: a pair whose shape is known is not built, and each of its parts gets a
 * register. What is left of neighbouring replacements becomes one.
 */
import type { Names, Watch } from "../../../kit/mod.ts";
import type { Block, Program } from "../../mod.ts";
import { Budget, maxDepth } from "../bounds.ts";
import { withConstantsMoved } from "./constants.ts";
import { Field, overRegisters, type RegisterBlock } from "./registers.ts";
import {
  type BlockTrace,
  movedVariables,
  type Shapes,
  traceValues,
  type ValueEvent,
} from "./trace.ts";

export { type ParallelMove, Register } from "./moves.ts";
export type { Field, FieldRegisters, RegisterBlock } from "./registers.ts";

/** A program over registers, which copy coalescing turns into variables again. */
export interface RegisterProgram {
  /** The variables that registers have replaced. */
  readonly moved: Names;
  readonly fields: readonly Field[];
  /** One for each block that the entry reaches. */
  readonly blocks: readonly (RegisterBlock | undefined)[];
}

/** The levels that a pattern gains when the halves of a move are paired into one replacement. */
const PAIRING_DEPTH = 24;

/** The fields that need a name, from left to right. */
function usedFields(variables: readonly Field[]): Field[] {
  const used: Field[] = [];
  for (let open = variables.toReversed(), field; (field = open.pop());) {
    if (field.used) used.push(field);
    if (field.halves) open.push(field.halves[1], field.halves[0]);
  }
  return used;
}

/** Whether a block builds a value that need not be stored, copies one, or has moves to join. */
function mayGain({ steps }: Block, { events }: BlockTrace): boolean {
  const isNeedless = (event: ValueEvent): boolean =>
    event.kind === "make" && !event.shape.stored && event.shape.value !== null;
  return events.some(isNeedless) ||
    withConstantsMoved(steps).some((step, i, all) =>
      step.kind === "replace" &&
      (all[i + 1]?.kind === "replace" ||
        (step.left.kind === "binary") === (step.right.kind === "binary"))
    );
}

function unbuiltPairs(shapes: Shapes): number {
  let count = 0;
  for (let open = [...shapes], shape; (shape = open.pop());) {
    if (!shape.stored && shape.halves) count++, open.push(...shape.halves);
  }
  return count;
}

/** Nothing, if there is nothing to gain or it is too much work. */
export function replaceScalars(program: Program, watch: Watch): RegisterProgram | undefined {
  const { blocks } = program,
    numbers = movedVariables(program),
    budget = new Budget(program, watch);
  const traces = numbers.size > 0 && traceValues(program, numbers, budget);
  if (!traces || !traces.some((trace, b) => trace && mayGain(blocks[b], trace))) return undefined;
  if (traces.some((trace) => trace && (budget.left -= unbuiltPairs(trace.end)) < 0)) {
    return undefined;
  }
  const variables = [...numbers.keys()].map((name) => new Field(name, true));
  const depth = Math.max(maxDepth(watch.limits) - PAIRING_DEPTH, 1);
  const made = traces.map((trace, b) => {
    watch.check(blocks[b].at);
    traces[b] = undefined;
    const own = trace && overRegisters(blocks[b], trace, numbers, variables, depth);
    if (blocks[b].jump) own?.end.forEach(([field]) => field.used = true);
    return own;
  });
  return { moved: numbers, fields: usedFields(variables), blocks: made };
}
