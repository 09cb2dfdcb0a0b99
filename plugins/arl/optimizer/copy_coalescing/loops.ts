import { ends, type Program } from "../../mod.ts";
import { DisjointSets } from "./disjoint_sets.ts";

/**
 * A number for the innermost loop of each block, or -1 outside all loops. An inner loop has a higher
 * number than those around it. `order` is the reverse postorder, and this is Tarjan's method.
 */
export function innermostLoops({ blocks }: Program, order: readonly number[]): Int32Array {
  const ranks = new Int32Array(blocks.length).fill(-1), loops = ranks.slice();
  order.forEach((b, rank) => ranks[b] = rank);
  // Once a loop is found, its head stands for all its blocks.
  const found = new DisjointSets(blocks.length);
  for (const head of order.toReversed()) {
    const before = (b: number): number[] =>
      ends(blocks[b].from).filter((from) => ranks[from] >= ranks[head]);
    const open = before(head);
    if (open.length > 0) loops[head] = ranks[head];
    while (open.length > 0) {
      const b = found.find(open.pop()!);
      if (!found.unite(b, head)) continue;
      if (loops[b] < 0) loops[b] = ranks[head];
      open.push(...before(b));
    }
  }
  return loops;
}
