/** An optimistic forward analysis, which needs only one visit to each block. */
import { ends, type Program, reversePostorder } from "../mod.ts";
import { type Budget, checkLimits } from "./bounds.ts";
import type { VariableMap } from "./variable_map.ts";

/** What an analysis does with a state that has one `T` for each variable. */
export interface ForwardAnalysis<T> {
  /** Changes the state at the start of a block into that at its end. */
  visit(block: number, state: VariableMap<T>): void;
  /** May change the state with which a join goes on. */
  atJoin?(state: VariableMap<T>): void;
  /** Notes that a join, which goes on with `first`, is also reached by `other`. */
  meet(first?: T, other?: T): void;
}

/** A join goes on with the state that reaches it first. Returns false if the budget runs out. */
export function walkOnce<T>(
  program: Program,
  budget: Budget,
  initial: VariableMap<T>,
  analysis: ForwardAnalysis<T>,
): boolean {
  const { blocks } = program, starts = new Array<VariableMap<T>>(blocks.length);
  const meet = (first?: T, other?: T): void => (budget.left--, analysis.meet(first, other));
  for (const b of reversePostorder(program)) {
    if (budget.left < 0) return false;
    checkLimits(program, b, budget.watch);
    // Only a join needs its state again, for those that reach it later.
    const { from, jump } = blocks[b], own = starts[b] ?? initial;
    const state = from?.yes === from?.no ? own : own.copy();
    analysis.visit(b, state);
    for (const to of ends(jump)) {
      const { yes, no } = blocks[to].from!;
      if (yes === no) starts[to] = to === jump!.no ? state : state.copy();
      else {
        if (!starts[to]) starts[to] = state.copy(), analysis.atJoin?.(starts[to]);
        starts[to].eachDifference(state, meet);
      }
    }
  }
  return true;
}
