/** An island is a group of blocks that no link ties to the entry. A walk lists it from one root. */
import { VolteError } from "../../kit/mod.ts";
import { printBlock } from "./print.ts";
import { eachLeafOfBlock, ends, mapBlock, roles } from "./traverse.ts";
import type { Block, Program } from "./tree.ts";

export interface Island {
  /** The variables that the blocks around the entry do not use. */
  readonly variables: readonly string[];
  /** The blocks to try as its first. Which they are depends on its structure alone. */
  readonly roots: readonly number[];
}

export interface Walk {
  readonly island: Island;
  readonly order: readonly number[];
  /** One for each block, without any name or label. */
  readonly lines: readonly string[];
  /** The variables that had no number yet, as they were met. */
  readonly fresh: readonly string[];
}

/** Blocks that may be visited in all, beyond a share for each, and rounds of telling blocks apart. */
const MOST_VISITS = 2e6, VISITS_EACH = 50, ROUNDS = 64;

function hash(text: string): number {
  let code = 0;
  for (let i = 0; i < text.length; i++) code = Math.imul(code ^ text.charCodeAt(i), 0x01000193);
  return code;
}

function neighbours({ jump, from }: Block): number[] {
  return [...ends(jump), ...ends(from)];
}

export class Walker {
  readonly islands: Island[] = [];
  /** For each block, its text without names, and the variables in that text. */
  readonly #shapes: string[] = [];
  readonly #variables: string[][] = [];
  /** The number of islands that use a variable. */
  readonly #uses = new Map<string, number>();
  readonly #role: (name: string) => number;
  #visitsLeft: number;

  /** `known` numbers the variables that are told apart already. It may change between walks. */
  constructor(
    readonly program: Program,
    blocks: readonly number[],
    readonly known: Map<string, number>,
  ) {
    this.#role = roles(program);
    this.#visitsLeft = MOST_VISITS + VISITS_EACH * blocks.length;
    for (const first of blocks) {
      if (this.#shapes[first] !== undefined) continue;
      const members = new Set([first]), variables = new Set<string>();
      for (const b of members) {
        const block = program.blocks[b], own: string[] = this.#variables[b] = [];
        eachLeafOfBlock(block, (leaf) => leaf.kind === "variable" && own.push(leaf.name));
        this.#shapes[b] = printBlock(mapBlock(block, () => "x", () => 0), 0, [""]).join();
        for (const name of own) if (!known.has(name)) variables.add(name);
        for (const next of neighbours(block)) members.add(next);
      }
      for (const name of variables) this.#uses.set(name, (this.#uses.get(name) ?? 0) + 1);
      this.islands.push({ variables: [...variables], roots: this.#rarest([...members]) });
    }
  }

  /** Walks with the same text and the same key differ by a symmetry of the whole program. */
  keyOf({ fresh }: Walk): string {
    return fresh.filter((name) => this.#uses.get(name)! > 1).join(" ");
  }

  /** The walks that have the least text, one for each key. */
  leastWalks(island: Island): Walk[] {
    let least = new Map<string, Walk>();
    const settled = new Set<number>();
    for (const root of island.roots) {
      const [bound] = least.values(), walk = settled.has(root) || this.#walk(island, root, bound);
      if (typeof walk !== "object") continue;
      if (bound?.lines.some((line, i) => line !== walk.lines[i])) least = new Map();
      const twin = least.getOrInsert(this.keyOf(walk), walk);
      // The symmetry maps more roots to these two, and they need no walk of their own.
      const image = new Map(twin.order.map((b, i) => [b, walk.order[i]]));
      for (let b = root; b !== twin.order[0]; b = image.get(b)!) settled.add(b);
    }
    return [...least.values()];
  }

  /** Nothing, as soon as its text is seen to come after that of `bound`. */
  #walk(island: Island, root: number, bound?: Walk): Walk | undefined {
    const ranks = new Map([[root, 0]]), fresh = new Map<string, number>(), lines: string[] = [];
    for (const b of ranks.keys()) {
      if (--this.#visitsLeft < 0) throw this.#tooAlike(b);
      const links = neighbours(this.program.blocks[b]).map((n) => ranks.getOrInsert(n, ranks.size));
      const names = this.#variables[b].map((name) =>
        this.known.get(name) ??
          `${this.#role(name)}.${this.#uses.get(name)}.${fresh.getOrInsert(name, fresh.size)}`
      );
      const split = ends(this.program.blocks[b].jump).length;
      const line = `${this.#shapes[b]} ${split} ${links} ${names}`,
        other = bound?.lines[lines.length];
      if (other !== undefined && line > other) return undefined;
      if (line !== other) bound = undefined;
      lines.push(line);
    }
    return { island, order: [...ranks.keys()], lines, fresh: [...fresh.keys()] };
  }

  /** The blocks of the rarest kind. A kind takes in more of a block's surroundings in each round. */
  #rarest(members: readonly number[]): number[] {
    const marks = (b: number): unknown[] => this.#variables[b].map((name) => this.known.get(name));
    let kinds = new Map(members.map((b) => [b, hash(this.#shapes[b] + marks(b))]));
    for (let round = 0, count = 0;; round++) {
      const groups = [...Map.groupBy(members, (b) => kinds.get(b)!)];
      const [, rarest] = groups.reduce((a, b) =>
        (a[1].length - b[1].length || a[0] - b[0]) < 0 ? a : b
      );
      if (rarest.length === 1 || groups.length <= count || round === ROUNDS) return rarest;
      count = groups.length;
      const around = (b: number): number[] => [b, ...neighbours(this.program.blocks[b])];
      kinds = new Map(members.map((b) => [b, hash(`${around(b).map((n) => kinds.get(n))}`)]));
    }
  }

  #tooAlike(block: number): VolteError {
    return new VolteError({
      message:
        "the search for an order of the unreachable blocks passed its limit: too many are alike",
      at: this.program.blocks[block].at,
      hint: "volte optimize removes the blocks that the entry does not reach.",
    }, "limit");
  }
}
