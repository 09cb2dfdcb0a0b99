import { orderIslands } from "./islands.ts";
import { declared, eachLeafOfBlock, entryOf, mapBlock, roles } from "./traverse.ts";
import type { Block, Link, Program } from "./tree.ts";

/** An order of blocks: `order[rank[i]]` is `i`, and `rank[i]` is -1 for a block not yet in it. */
export interface Ordering {
  readonly order: number[];
  readonly rank: number[];
}

/** Adds what is connected to `root`, breadth first: all along jumps, then along come-froms. */
function explore(blocks: readonly Block[], root: number, { order, rank }: Ordering): void {
  const meet = (link: Link | null): void => {
    if (!link) return;
    if (rank[link.yes] < 0) rank[link.yes] = order.push(link.yes) - 1;
    if (rank[link.no] < 0) rank[link.no] = order.push(link.no) - 1;
  };
  let ahead = rank[root] = order.push(root) - 1;
  for (let behind = ahead; behind < order.length; behind++) {
    while (ahead < order.length) meet(blocks[order[ahead++]].jump);
    meet(blocks[order[behind]].from);
  }
}

/** Numbers variables as they first occur in these blocks. */
function meetVariables(
  blocks: readonly Block[],
  order: readonly number[],
  numbers: Map<string, number>,
): void {
  for (const i of order) {
    eachLeafOfBlock(blocks[i], (leaf) => {
      if (leaf.kind === "variable" && !numbers.has(leaf.name)) numbers.set(leaf.name, numbers.size);
    });
  }
}

/** An order of the blocks that depends on neither their labels nor their places. */
export function canonicalOrder(program: Program): Ordering {
  const ordering: Ordering = { order: [], rank: program.blocks.map(() => -1) };
  explore(program.blocks, entryOf(program), ordering);
  if (ordering.order.length === program.blocks.length) return ordering;
  const known = new Map<string, number>();
  meetVariables(program.blocks, ordering.order, known);
  const rest = [...program.blocks.keys()].filter((b) => ordering.rank[b] < 0);
  for (const b of orderIslands(program, rest, known)) ordering.rank[b] = ordering.order.push(b) - 1;
  return ordering;
}

/** The program with blocks ordered and labelled b1, b2, …, and variables named x1, x2, … by first use. */
export function canonical(program: Program, keepNames = false): Program {
  const { order, rank } = canonicalOrder(program);
  const numbers = new Map<string, number>();
  meetVariables(program.blocks, order, numbers);
  const role = roles(program);
  const unused = declared(program).filter((name) => !numbers.has(name));
  for (const name of unused.sort((a, b) => role(a) - role(b))) numbers.set(name, numbers.size);
  const rename = (name: string): string => keepNames ? name : `x${numbers.get(name)! + 1}`;
  const sorted = (names: readonly string[]): string[] =>
    names.toSorted((a, b) => numbers.get(a)! - numbers.get(b)!).map(rename);
  return {
    inputs: sorted(program.inputs),
    outputs: sorted(program.outputs),
    temporaries: sorted(program.temporaries),
    blocks: order.map((b, i) => ({
      ...mapBlock(program.blocks[b], rename, (end) => rank[end]),
      label: `b${i + 1}`,
    })),
    at: program.at,
  };
}
