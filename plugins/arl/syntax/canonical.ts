import { printBlock } from "./print.ts";
import type { Block, Link, Program } from "./tree.ts";
import { declared, eachLeafOfBlock, entryOf, mapBlock } from "./traverse.ts";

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

/** Tells what a variable is declared as, in an order that sorts inputs first. */
export function roles({ inputs, outputs }: Program): (name: string) => number {
  const [ins, outs] = [new Set(inputs), new Set(outputs)];
  return (name) => (ins.has(name) ? 0 : 2) + (outs.has(name) ? 0 : 1);
}

/** Adds the islands that no link ties to the entry, each from the root that gives the least text. */
function addIslands(program: Program, main: Ordering): void {
  const { blocks } = program;
  const known = new Map<string, number>();
  meetVariables(blocks, main.order, known);
  const role = roles(program);
  const scratch = main.rank.slice();
  const text = (members: readonly number[], index: (block: number) => number): string => {
    const local = new Map<string, number>();
    meetVariables(blocks, members, local);
    const rename = (name: string): string =>
      `${known.get(name) ?? `${role(name)}.${local.get(name)}`}`;
    const labels = members.map((_, i) => `${i}`);
    return members.flatMap((b, i) => printBlock(mapBlock(blocks[b], rename, index), i, labels))
      .join("\n");
  };
  const from = (root: number): { root: number; order: number[]; text: string } => {
    const order: number[] = [];
    explore(blocks, root, { order, rank: scratch });
    const found = { root, order, text: text(order, (b) => scratch[b]) };
    for (const b of order) scratch[b] = -1;
    return found;
  };
  const byText = (a: { text: string }, b: { text: string }): number =>
    a.text < b.text ? -1 : +(a.text > b.text);
  const islands = [];
  for (let i = 0; i < blocks.length; i++) {
    if (scratch[i] >= 0) continue;
    const members = from(i).order;
    // Only the blocks of the rarest kind are tried as the root.
    const [kind] = [...Map.groupBy(members, (b) => text([b], () => 0))]
      .map(([text, roots]) => ({ text, roots }))
      .sort((a, b) => a.roots.length - b.roots.length || byText(a, b));
    let best = from(kind.roots[0]);
    // Two roots with one text show a symmetry, and roots that it maps to each other need one try.
    const settled = new Set<number>();
    for (const root of kind.roots.slice(1)) {
      if (settled.has(root)) continue;
      const other = from(root);
      if (other.text < best.text) best = other;
      else if (other.text === best.text) {
        const image = new Map(best.order.map((b, place) => [b, other.order[place]]));
        for (let b = root; b !== best.root; b = image.get(b)!) settled.add(b);
      }
    }
    islands.push(best);
    for (const b of members) scratch[b] = 0;
  }
  for (const { root } of islands.sort(byText)) explore(blocks, root, main);
}

/** An order of the blocks that depends on neither their labels nor their places. */
export function canonicalOrder(program: Program): Ordering {
  const ordering: Ordering = { order: [], rank: program.blocks.map(() => -1) };
  explore(program.blocks, entryOf(program), ordering);
  if (ordering.order.length < program.blocks.length) addIslands(program, ordering);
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
