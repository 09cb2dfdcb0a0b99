import type { Watch } from "../../kit/mod.ts";
import { declared, ends, type Program, reversePostorder, untilSettled } from "../mod.ts";
import { FALSE } from "./domain.ts";
import { assume, evaluate } from "./evaluate.ts";
import { Facts } from "./facts.ts";
import { lookAt } from "./measure.ts";
import { type Remains, withIdleTests } from "./rebuild.ts";
import { improve } from "./steps.ts";

/**
 * Follows facts from the entry until they settle, and returns what each block comes to under them.
 * Unless `throughLoops`, nothing is taken for known at the head of a loop.
 */
export function analyse(
  program: Program,
  throughLoops: boolean,
  watch: Watch,
): (Remains | undefined)[] {
  const { blocks } = program, order = reversePostorder(program);
  const rank = new Int32Array(blocks.length).fill(-1);
  order.forEach((b, i) => rank[b] = i);
  const isLoopHead = (b: number): boolean =>
    ends(blocks[b].from).some((from) => rank[from] >= rank[b]);
  const remains: (Remains | undefined)[] = blocks.map(() => undefined);
  const starts: (Facts | undefined)[] = blocks.map(() => undefined);

  const visit = (b: number, changed: (next: number) => void): Remains | undefined => {
    const { from, jump } = blocks[b];
    lookAt(program, b, watch);
    // Only a join is visited again with what it knew, so the facts of other blocks are used up.
    const isJoin = from?.yes !== from?.no, facts = isJoin ? starts[b]!.copy() : starts[b]!;
    if (!isJoin) starts[b] = undefined;
    const steps = improve(withIdleTests(blocks[b]), facts);
    if (facts.impossible) return undefined;
    const test = jump && jump.yes !== jump.no ? evaluate(jump.test!, facts, true) : undefined;
    let welcoming: number[] | undefined;
    const targets = ends(jump).filter((to) => {
      // The last arm is the last to need these facts.
      const arriving = to === jump!.no ? facts : facts.copy();
      if (test) assume(jump!.test!, to === jump!.yes, arriving, test);
      const { test: fi, yes, no } = blocks[to].from!;
      if (yes !== no && assume(fi!, b === yes, arriving)) (welcoming ??= []).push(to);
      if (arriving.impossible) return false;
      if (!starts[to] || starts[to].weaken(arriving)) changed(to);
      starts[to] ??= !throughLoops && isLoopHead(to) ? new Facts() : arriving;
      return true;
    });
    return { steps, test: test?.folded, targets, welcoming };
  };

  const initial = starts[order[0]] = new Facts(), inputs = new Set(program.inputs);
  for (const name of declared(program)) if (!inputs.has(name)) initial.assign(name, FALSE);
  untilSettled(order, (b, changed) => remains[b] = visit(b, changed));
  return remains;
}
