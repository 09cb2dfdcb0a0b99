/** Names for the parts that hold values at jumps, and for cells that live within one block. */
import type { Names } from "../../kit/mod.ts";
import { declared, freshNames, type Program } from "../mod.ts";
import type { Cell } from "./moves.ts";
import type { Layout, Part, Plan } from "./plan.ts";

/** A part, and a name that would suit it. */
type Wish = readonly [part: Part, name: string];

/** The values at the end of a block that were there at its start, and then the heirs of those. */
function passing({ start, end }: Plan): (readonly [from: Part, to: Part])[][] {
  const starts = new Map(start.map(([part, cell]) => [cell, part]));
  const ancestor = (cell: Cell): Cell => {
    while (cell.heir) cell = cell.heir;
    return cell;
  };
  const found = (layout: Layout): [Part, Part][] =>
    layout.flatMap(([to, cell]) => starts.has(cell) ? [[starts.get(cell)!, to]] : []);
  return [found(end), found(end.map(([part, cell]) => [part, ancestor(cell)]))];
}

/**
 * Three lists of wishes to choose from: that variables keep their names, that the exit block need
 * no move, and that the entry block need none.
 */
export function choicesOf(
  { outputs }: Program,
  parts: readonly Part[],
  entry: Plan,
  exit: Plan,
): Wish[][] {
  const own = parts.filter(({ isWhole }) => isWhole).map((part): Wish => [part, part.variable]);
  if (entry === exit) return [own];
  const [ins, inHeirs] = passing(entry)
    .map((all) => all.map(([from, to]): Wish => [to, from.variable]));
  const [outs, outHeirs] = passing(exit)
    .map((all) => all.map(([from, to]): Wish => [from, to.variable]));
  // The exit sees that a variable is nil only if it is no output.
  const loose = new Set(exit.start.flatMap(([part, cell]) => cell.loose ? [part] : []));
  const kept = new Set(outputs);
  const rest = [...outs, ...ins, ...outHeirs, ...inHeirs, ...own]
    .filter(([part, name]) => !(loose.has(part) && kept.has(name)));
  return [[...own, ...rest], rest, [...ins, ...rest]];
}

export class Naming {
  readonly outputs: Names;
  readonly #names = new Map<Part, string>();
  /** The inputs and outputs, and then the temporaries. */
  readonly #ranks = new Map<string, number>();
  readonly #scratch: string[] = [];
  /** The source's variables that have no use yet. */
  readonly #spare: Set<string>;
  readonly #fresh: (stem: string) => string;

  /** Each of `parts` gets its first wish that can be granted, or else a new name. */
  constructor(program: Program, moved: Names, parts: readonly Part[], wishes: readonly Wish[]) {
    const all = declared(program);
    this.outputs = new Set(program.outputs);
    const spare = this.#spare = new Set(all.filter((name) => moved.has(name)));
    this.#fresh = freshNames(all);
    for (const [part, name] of wishes) {
      if (!this.#names.has(part) && spare.delete(name)) this.#names.set(part, name);
    }
    for (const name of [...program.inputs, ...program.outputs]) spare.delete(name), this.rank(name);
    const byVariable = Map.groupBy(parts, ({ variable }) => variable);
    for (const name of all) {
      if (!moved.has(name)) this.rank(name);
      for (const part of byVariable.get(name) ?? []) {
        this.rank(this.#names.getOrInsertComputed(part, () => this.#fresh(name)));
      }
    }
  }

  /** All names so far, in the order of their declaration. */
  get all(): string[] {
    return [...this.#ranks.keys()];
  }

  of(part: Part): string {
    return this.#names.get(part)!;
  }

  rank(name: string = ""): number {
    return name ? this.#ranks.getOrInsert(name, this.#ranks.size) : -1;
  }

  /**
   * Names that no part has, by number from 0. Blocks share them, and a new one follows a
   * suggestion.
   */
  scratch(number: number, suggestion: string): string {
    if (number < this.#scratch.length) return this.#scratch[number];
    const name = this.#spare.delete(suggestion) ? suggestion : this.#fresh(suggestion);
    this.#scratch.push(name);
    this.rank(name);
    return name;
  }
}
