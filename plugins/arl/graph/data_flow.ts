/** The order of a forward data-flow analysis, and its iteration to a fixed point. */
import { ends, entryOf, type Program } from "../syntax/mod.ts";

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
 * Visits the blocks in this order, from the first, until what is known of them settles. A visit
 * calls `changed` for each block at whose start it has learnt something new.
 */
export function untilSettled(
  order: readonly number[],
  visit: (block: number, changed: (next: number) => void) => void,
): void {
  const stale = new Set([order[0]]), changed = (next: number): void => void stale.add(next);
  while (stale.size > 0) for (const block of order) if (stale.delete(block)) visit(block, changed);
}
