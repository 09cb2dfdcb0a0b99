/** The order of a forward data-flow analysis, and its iteration to a fixed point. */
import { ends, entryOf, type Program } from "../syntax/mod.ts";
import { MinHeap } from "./heap.ts";

/** The blocks that the entry reaches, each before its successors except along a loop's way back. */
export function reversePostorder(program: Program): number[] {
  const order: number[] = [];
  const seen = new Uint8Array(program.blocks.length);
  // ~b on the stack stands for "b is finished".
  for (const stack = [entryOf(program)]; stack.length > 0;) {
    const b = stack.pop()!;
    if (b < 0) order.push(~b);
    else if (!seen[b]) {
      seen[b] = 1;
      stack.push(~b, ...ends(program.blocks[b].jump));
    }
  }
  return order.reverse();
}

/**
 * Sweeps over the blocks in this order until what is known of them settles. A visit calls `changed`
 * for each block at whose start it has learnt something new, and only those are visited again.
 */
export function untilSettled(
  order: readonly number[],
  visit: (block: number, changed: (next: number) => void) => void,
): void {
  const ranks = new Int32Array(order.reduce((a, b) => Math.max(a, b)) + 1);
  order.forEach((block, i) => ranks[block] = i);
  const waiting = new Uint8Array(order.length);
  // A visit's time counts the blocks of all sweeps before it. Each loop in a row may need a sweep of
  // its own, so the heap leads straight to the next visit.
  const times = new MinHeap();
  let now: number | undefined = 0;
  const changed = (next: number): void => {
    const rank = ranks[next], ahead = rank - now! % order.length;
    if (!waiting[rank]) times.push(now! + (ahead > 0 ? ahead : ahead + order.length));
    waiting[rank] = 1;
  };
  for (; now !== undefined; now = times.pop()) {
    waiting[now % order.length] = 0;
    visit(order[now % order.length], changed);
  }
}
