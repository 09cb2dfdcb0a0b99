/**
 * Orders the islands: the groups of blocks that no link ties to the entry. Islands that look alike
 * may differ in how they share variables, so each way to break a tie is tried, and the least text
 * wins.
 */
import { VolteError } from "../../kit/mod.ts";
import { printBlock } from "./print.ts";
import { eachLeafOfBlock, ends, mapBlock, roles } from "./traverse.ts";
import type { Program } from "./tree.ts";

/** The blocks that the search may visit in all, and how many more for each block. */
const MOST_VISITS = 2e6, VISITS_EACH = 50;

type Island = readonly number[];

/** Blocks in order, and a text that describes them without any name or label. */
interface Listing {
  readonly order: readonly number[];
  readonly text: string;
}

/** One island, listed from one of its blocks. */
interface Walk extends Listing {
  readonly island: Island;
  /** Its variables that had no number yet, as they were met. */
  readonly fresh: readonly string[];
  /** Two walks with the same key differ by a symmetry of the whole program. */
  readonly key: string;
}

function byText(a: Listing, b: Listing): number {
  return a.text < b.text ? -1 : +(a.text > b.text);
}

function joined(parts: readonly Listing[]): Listing {
  return {
    order: parts.flatMap(({ order }) => order),
    text: parts.map(({ text }) => text).join(""),
  };
}

/** The connected components, each in breadth-first order. */
function components<T>(items: readonly T[], neighbours: (item: T) => readonly T[]): T[][] {
  const left = new Set(items);
  return items.flatMap((first) => {
    if (!left.delete(first)) return [];
    const members = [first];
    for (const item of members) for (const n of neighbours(item)) left.delete(n) && members.push(n);
    return [members];
  });
}

/** The `unordered` blocks in an order that depends on no name. `known` numbers the others' variables. */
export function orderIslands(
  program: Program,
  unordered: readonly number[],
  known: Map<string, number>,
): readonly number[] {
  const { blocks } = program, role = roles(program);
  const neighbours = (b: number): number[] => [...ends(blocks[b].jump), ...ends(blocks[b].from)];
  const shapes: string[] = [], variables: string[][] = [];
  for (const b of unordered) {
    shapes[b] = printBlock(mapBlock(blocks[b], () => "x", () => 0), 0, [""]).join();
    variables[b] = [];
    eachLeafOfBlock(blocks[b], (leaf) => leaf.kind === "variable" && variables[b].push(leaf.name));
  }
  const unnumbered = (island: Island): string[] =>
    [...new Set(island.flatMap((b) => variables[b]))].filter((name) => !known.has(name));
  const usersAmong = (islands: readonly Island[]): Map<string, Island[]> => {
    const users = new Map<string, Island[]>();
    for (const i of islands) for (const name of unnumbered(i)) users.getOrInsert(name, []).push(i);
    return users;
  };
  const all = components(unordered, neighbours), allUsers = usersAmong(all);
  let visitsLeft = MOST_VISITS + VISITS_EACH * unordered.length;

  function walk(island: Island, root: number): Walk {
    if ((visitsLeft -= island.length) < 0) {
      throw new VolteError({
        message:
          "the search for an order of the unreachable blocks passed its limit: too many are alike",
        at: blocks[root].at,
        hint: "volte optimize removes the blocks that the entry does not reach.",
      }, "limit");
    }
    const ranks = new Map([[root, 0]]), fresh = new Map<string, number>();
    let text = "";
    for (const b of ranks.keys()) {
      const links = neighbours(b).map((n) => ranks.getOrInsert(n, ranks.size));
      const names = variables[b].map((name) =>
        known.get(name) ??
          `${role(name)}.${allUsers.get(name)!.length}.${fresh.getOrInsert(name, fresh.size)}`
      );
      text += `${shapes[b]} ${ends(blocks[b].jump).length} ${links} ${names}\n`;
    }
    const shared = [...fresh.keys()].filter((name) => allUsers.get(name)!.length > 1);
    return { island, order: [...ranks.keys()], text, fresh: [...fresh.keys()], key: text + shared };
  }

  /** The walks from the island's rarest kind of block. Of those that a symmetry relates, one is made. */
  function walksOf(island: Island): Walk[] {
    const kinds = [...Map.groupBy(island, (b) => shapes[b])].map(([text, order]) => ({
      text,
      order,
    }));
    const roots = new Set(
      kinds.sort((a, b) => a.order.length - b.order.length || byText(a, b))[0].order,
    );
    const walks = new Map<string, Walk>();
    for (const root of roots) {
      const own = walk(island, root), twin = walks.getOrInsert(own.key, own);
      const image = new Map(twin.order.map((b, i) => [b, own.order[i]]));
      for (let b = root; b !== twin.order[0]; b = image.get(b)!) roots.delete(b);
    }
    const [least] = [...walks.values()].sort(byText);
    return [...walks.values()].filter(({ text }) => text === least.text);
  }

  /** What a group may start with: all walks that have no rival, or else each walk of the smallest tie. */
  function openings(group: readonly Island[]): Walk[][] {
    const ties = [...Map.groupBy(group.flatMap(walksOf), ({ text }) => text).values()]
      .sort((a, b) => a.length - b.length || byText(a[0], b[0]));
    if (ties[0].length === 1) return [ties.filter((tie) => tie.length === 1).flat()];
    return [...new Map(ties[0].map((walk) => [walk.key, [walk]])).values()];
  }

  /** Islands that share no variable without a number are ordered apart. */
  function arrange(islands: readonly Island[]): Listing {
    const users = usersAmong(islands), parts: Listing[] = [];
    const sharers = (i: Island): Island[] =>
      unnumbered(i).flatMap((name) => users.get(name)!.splice(0));
    for (const group of components(islands, sharers)) {
      const tried: Listing[] = [];
      for (const first of openings(group)) {
        const taken = new Set(first.map(({ island }) => island)),
          fresh = first.flatMap((walk) => walk.fresh);
        const numbers = fresh.map((name) => known.getOrInsert(name, known.size));
        const { order, text } = joined([...first, arrange(group.filter((i) => !taken.has(i)))]);
        for (const name of fresh) known.delete(name);
        tried.push({ order, text: `(${numbers} ${text})` });
      }
      parts.push(tried.sort(byText)[0]);
    }
    return joined(parts.sort(byText));
  }

  return arrange(all).order;
}
