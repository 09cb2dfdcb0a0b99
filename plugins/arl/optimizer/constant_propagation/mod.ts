/**
 * Conditional constant propagation, over small sets of values. It folds what is known, and removes
 * the assertions, steps and arms that make no difference.
 */
import type { Watch } from "../../../kit/mod.ts";
import { declared, ends, type Program, reversePostorder, untilSettled } from "../../mod.ts";
import { checkLimits } from "../bounds.ts";
import {
  rebuild,
  type SimplifiedBlock,
  withIdleTests,
} from "../control_flow_simplification/mod.ts";
import { FALSE } from "./domain.ts";
import { assume, evaluateAbstractly } from "./evaluate.ts";
import { Facts } from "./facts.ts";
import { simplifySteps } from "./steps.ts";

/** Unless `throughLoops`, nothing is taken as known at the head of a loop. */
export function propagateConstants(
  program: Program,
  throughLoops: boolean,
  watch: Watch,
): Program {
  const { blocks } = program, order = reversePostorder(program);
  const rank = new Int32Array(blocks.length).fill(-1);
  order.forEach((b, i) => rank[b] = i);
  const isLoopHead = (b: number): boolean =>
    ends(blocks[b].from).some((from) => rank[from] >= rank[b]);
  const remains: (SimplifiedBlock | undefined)[] = blocks.map(() => undefined);
  const starts: (Facts | undefined)[] = blocks.map(() => undefined);

  const visit = (b: number, changed: (next: number) => void): SimplifiedBlock | undefined => {
    const { from, jump } = blocks[b];
    checkLimits(program, b, watch);
    // Only a join needs its facts again, to weaken them. Other blocks change theirs in place.
    const isJoin = from?.yes !== from?.no, facts = isJoin ? starts[b]!.copy() : starts[b]!;
    if (!isJoin) starts[b] = undefined;
    const steps = simplifySteps(withIdleTests(blocks[b]), facts);
    if (facts.impossible) return undefined;
    const test = jump && jump.yes !== jump.no
      ? evaluateAbstractly(jump.test!, facts, true)
      : undefined;
    let fiHolds: number[] | undefined;
    const targets = ends(jump).filter((to) => {
      // The last arm needs no copy.
      const arriving = to === jump!.no ? facts : facts.copy();
      if (test) assume(jump!.test!, to === jump!.yes, arriving, test);
      const { test: fi, yes, no } = blocks[to].from!;
      if (yes !== no && assume(fi!, b === yes, arriving)) (fiHolds ??= []).push(to);
      if (arriving.impossible) return false;
      if (!starts[to] || starts[to].weaken(arriving)) changed(to);
      starts[to] ??= !throughLoops && isLoopHead(to) ? new Facts() : arriving;
      return true;
    });
    return { steps, test: test?.folded, targets, fiHolds };
  };

  const initial = starts[order[0]] = new Facts(), inputs = new Set(program.inputs);
  for (const name of declared(program)) if (!inputs.has(name)) initial.assign(name, FALSE);
  untilSettled(order, (b, changed) => remains[b] = visit(b, changed));
  return rebuild(program, remains);
}
