/** An optimistic forward analysis, which needs only one visit to each block. */
import type { Watch } from "../../kit/mod.ts";
import { ends, type Program, reversePostorder } from "../mod.ts";
import { allowance } from "./bounds.ts";

/** What an analysis does with a state that has one `T` for each variable. */
export interface Analysis<T> {
  /** Changes the state at the start of a block into that at its end. */
  visit(block: number, state: T[]): void;
  /** May change the state with which a join goes on. */
  atJoin?(state: T[]): void;
  /** Notes that a join, which goes on with `first`, is also reached by `other`. Returns its work. */
  meet(first: T, other: T): number;
}

/** A join goes on with the state that reaches it first. Returns false if it is too much work. */
export function walkOnce<T>(
  program: Program,
  watch: Watch,
  initial: T[],
  analysis: Analysis<T>,
): boolean {
  const { blocks } = program, starts: T[][] = new Array(blocks.length);
  let spare = allowance(program) - blocks.length * initial.length;
  for (const b of reversePostorder(program)) {
    if (spare < 0) return false;
    watch.check(blocks[b].at);
    const state = (starts[b] ?? initial).slice();
    analysis.visit(b, state);
    for (const to of ends(blocks[b].jump)) {
      const { yes, no } = blocks[to].from!;
      if (yes === no) starts[to] = state;
      else {
        if (!starts[to]) starts[to] = state.slice(), analysis.atJoin?.(starts[to]);
        starts[to].forEach((first, i) => spare -= analysis.meet(first, state[i]));
      }
    }
  }
  return true;
}
