import type { Watch } from "../../kit/mod.ts";
import {
  assertion,
  declared,
  ends,
  evaluable,
  type Expression,
  type Link,
  type Program,
  reversePostorder,
  type Step,
  untilSettled,
} from "../mod.ts";
import { FALSE } from "./domain.ts";
import { assume, evaluate } from "./evaluate.ts";
import { Facts } from "./facts.ts";
import { improve } from "./steps.ts";

/** What remains of a block that control can pass through. */
export interface Remains {
  readonly steps: Step[];
  /** The test of its `if`, folded. */
  readonly test?: Expression;
  /** The blocks that control can go on to. */
  readonly targets: number[];
}

/** The step that stands for a test whose two labels are equal. */
function idleTest(link: Link | null): Step[] {
  return link?.test && link.yes === link.no
    ? [assertion(evaluable(link.test), link.at, link.origin)]
    : [];
}

/** Learns that control passed a link, by the arm that has this block at its end. */
function pass(link: Link, end: number, facts: Facts): void {
  if (link.yes !== link.no) assume(link.test!, link.yes === end, facts);
}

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
    const { from, steps: own, jump, at } = blocks[b];
    watch.check(at);
    const facts = starts[b]!.copy(),
      steps = improve([...idleTest(from), ...own, ...idleTest(jump)], facts);
    if (facts.impossible) return undefined;
    const test = jump && jump.yes !== jump.no
      ? evaluate(jump.test!, facts, true).folded
      : undefined;
    const targets = ends(jump).filter((to) => {
      // The last arm is the last to need these facts.
      const arriving = to === jump!.no ? facts : facts.copy();
      pass(jump!, to, arriving);
      pass(blocks[to].from!, b, arriving);
      if (arriving.impossible) return false;
      if (!starts[to] || starts[to].weaken(arriving)) changed(to);
      starts[to] ??= !throughLoops && isLoopHead(to) ? new Facts() : arriving;
      return true;
    });
    return { steps, test, targets };
  };

  const initial = starts[order[0]] = new Facts(), inputs = new Set(program.inputs);
  for (const name of declared(program)) if (!inputs.has(name)) initial.assign(name, FALSE);
  untilSettled(order, (b, changed) => remains[b] = visit(b, changed));
  return remains;
}
