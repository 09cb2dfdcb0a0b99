/**
 * Orders the blocks that no link ties to the entry. Islands that look alike may differ in how they
 * share variables, so each way to break such a tie is tried, and the least text wins.
 */
import { type Island, type Walk, Walker } from "./island_walks.ts";
import type { Program } from "./tree.ts";

interface Arrangement {
  readonly text: string;
  readonly order: readonly number[];
}

function byText(a: { text: string }, b: { text: string }): number {
  return a.text < b.text ? -1 : +(a.text > b.text);
}

/** The islands in groups that share no variable without a number. */
function groupsOf(islands: readonly Island[], known: ReadonlyMap<string, number>): Island[][] {
  const users = new Map<string, Island[]>(), left = new Set(islands), groups: Island[][] = [];
  for (const island of islands) {
    for (const name of island.variables) {
      if (!known.has(name)) users.getOrInsert(name, []).push(island);
    }
  }
  for (const first of left) {
    const group = new Set([first]);
    for (const island of group) {
      left.delete(island);
      for (const name of island.variables) users.get(name)?.splice(0).forEach((i) => group.add(i));
    }
    groups.push([...group]);
  }
  return groups;
}

function arrange(islands: readonly Island[], walker: Walker): Arrangement {
  const parts = groupsOf(islands, walker.known).map((group) => arrangeGroup(group, walker));
  parts.sort(byText);
  return {
    text: parts.map(({ text }) => `(${text})`).join(""),
    order: parts.flatMap((p) => p.order),
  };
}

function arrangeGroup(group: readonly Island[], walker: Walker): Arrangement {
  const walks = group.flatMap((island) => walker.leastWalks(island));
  const ties = [...Map.groupBy(walks, ({ lines }) => lines.join("\n"))]
    .map(([text, walks]) => ({ text, walks }))
    .sort((a, b) => a.walks.length - b.walks.length || byText(a, b));
  const unique = ties.flatMap(({ walks }) => walks.length === 1 ? walks : []);
  const rivals = new Map(ties[0].walks.map((walk) => [walker.keyOf(walk), [walk]]));
  return (unique.length > 0 ? [unique] : [...rivals.values()])
    .map((first) => startingWith(first, group, walker)).sort(byText)[0];
}

/** The arrangement of a group that starts with these walks, whose variables get the next numbers. */
function startingWith(
  first: readonly Walk[],
  group: readonly Island[],
  walker: Walker,
): Arrangement {
  const { known } = walker, taken = new Set(first.map(({ island }) => island));
  const texts = first.map(({ lines, fresh }) =>
    `${lines.join("\n")} ${fresh.map((name) => known.getOrInsert(name, known.size))}\n`
  );
  const rest = arrange(group.filter((island) => !taken.has(island)), walker);
  for (const { fresh } of first) for (const name of fresh) known.delete(name);
  return {
    text: texts.join("") + rest.text,
    order: first.flatMap((w) => w.order).concat(rest.order),
  };
}

/** These blocks in an order that depends on no name. `known` numbers the other blocks' variables. */
export function orderIslands(
  program: Program,
  blocks: readonly number[],
  known: Map<string, number>,
): readonly number[] {
  const walker = new Walker(program, blocks, known);
  return arrange(walker.islands, walker).order;
}
