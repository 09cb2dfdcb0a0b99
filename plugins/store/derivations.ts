/** The programs of a grammar: drawn, listed and shrunk. A program's size is its number of forms. */
import {
  isPair,
  list,
  type ProgramGenerator,
  type Store,
  unlist,
  type Value,
  VolteError,
} from "../kit/mod.ts";
import { type Grammar, holesOf, NAME, NUMBER, smallestSizes } from "./grammar.ts";

/** How a value came about: one of a nonterminal's forms, and what fills each of its holes. */
interface Derivation {
  readonly symbol: string;
  readonly form: Value;
  readonly parts: readonly Derivation[];
}

type Below = (n: number) => number;

/** What `NAME` and `NUMBER` stand for. A listing takes the first `LISTED` of each. */
const LEAVES: ReadonlyMap<string, readonly Value[]> = new Map<string, Value[]>([
  [NAME, ["a", "b", "c", "d"]],
  [NUMBER, [1, 0, 2, 3, 5, 8, 1000, 2n ** 64n - 1n]],
]);
const LISTED = 2;

class Derivations {
  readonly #smallest: ReadonlyMap<string, number>;
  readonly #holes = new Map<Value, string[]>();
  /** By the symbols of a row, and then by its size. */
  readonly #counts = new Map<string, number[]>();

  constructor(readonly grammar: Grammar) {
    this.#smallest = smallestSizes(grammar);
  }

  holes(form: Value): string[] {
    return this.#holes.getOrInsertComputed(form, () => holesOf(form, this.grammar));
  }

  /** The fewest forms that a row of symbols takes. */
  least(row: readonly string[]): number {
    return row.reduce((sum, symbol) => sum + this.#smallest.get(symbol)!, 0);
  }

  valueOf({ symbol, form, parts }: Derivation): Value {
    if (LEAVES.has(symbol)) return form;
    let next = 0;
    const fill = (part: Value): Value => {
      if (!isPair(part)) return part === parts[next]?.symbol ? this.valueOf(parts[next++]) : part;
      const { items, tail } = unlist(part);
      return list(items.map(fill), fill(tail));
    };
    return fill(form);
  }

  /** The ways to write a row of symbols out in exactly `size` forms. */
  count(row: readonly string[], size: number): number {
    if (row.length === 0) return +(size === 0);
    return this.#counts.getOrInsert(row.join(" "), [])[size] ??= this.#ways(row, size)
      .reduce((sum, [count]) => sum + count, 0);
  }

  /** The one of those ways that has this number. */
  at(row: readonly string[], size: number, index: number): Derivation[] {
    for (const [count, make] of this.#ways(row, size)) {
      if (index < count) return make(index);
      index -= count;
    }
    return [];
  }

  /** One symbol takes each of its forms in turn. A longer row gives each share to its first. */
  #ways(row: readonly string[], size: number): [count: number, (i: number) => Derivation[]][] {
    if (row.length === 0) return [];
    const [symbol, ...rest] = row, leaves = LEAVES.get(symbol);
    if (rest.length > 0) {
      return Array.from({ length: size + 1 }, (_, own) => {
        const others = this.count(rest, size - own);
        return [others && others * this.count([symbol], own), (i) => [
          ...this.at([symbol], own, Math.floor(i / others)),
          ...this.at(rest, size - own, i % others),
        ]];
      });
    }
    if (leaves) return size > 0 ? [] : [[LISTED, (i) => [{ symbol, form: leaves[i], parts: [] }]]];
    return size === 0 ? [] : this.grammar.get(symbol)!.map((form) => [
      this.count(this.holes(form), size - 1),
      (i) => [{ symbol, form, parts: this.at(this.holes(form), size - 1, i) }],
    ]);
  }

  /** Writes a row out in at most `size` forms, which must be enough. */
  draw(row: readonly string[], size: number, below: Below): Derivation[] {
    const spare = size - this.least(row), growing = row.filter((symbol) => this.#grows(symbol));
    const cuts = [0, ...growing.slice(1).map(() => below(spare + 1)).sort((a, b) => a - b), spare];
    return row.map((symbol) => {
      const leaves = LEAVES.get(symbol);
      if (leaves) return { symbol, form: leaves[below(leaves.length)], parts: [] };
      const room = this.least([symbol]) - 1 + (this.#grows(symbol) ? cuts[1] - cuts.shift()! : 0);
      const fitting = this.grammar.get(symbol)!.filter((f) => this.least(this.holes(f)) <= room);
      // With much room, a form that ends at once would make nearly all programs small.
      const nesting = fitting.filter((form) => this.holes(form).includes(symbol));
      const open = fitting.filter((form) => this.holes(form).some((hole) => this.#grows(hole)));
      const choices = [nesting, open].find((some) => some.length > 0 && below(room + 1) > 3) ??
        fitting;
      const form = choices[below(choices.length)];
      return { symbol, form, parts: this.draw(this.holes(form), room, below) };
    });
  }

  /** Whether a symbol can take more than one form. */
  #grows(symbol: string): boolean {
    return this.grammar.get(symbol)?.some((form) => this.least(this.holes(form)) > 0) ?? false;
  }

  /** The rows in which one part gives way to the smallest of its kind, or to one inside it. */
  *smaller(row: readonly Derivation[]): Generator<Derivation[]> {
    for (const [i, part] of row.entries()) {
      const { symbol, parts } = part, least = this.least([symbol]);
      if (sizeOf(part) === least) continue;
      for (const inner of [...this.at([symbol], least, 0), ...nearest(symbol, parts)]) {
        yield row.with(i, inner);
      }
      for (const parts of this.smaller(part.parts)) yield row.with(i, { ...part, parts });
    }
  }
}

function sizeOf({ symbol, parts }: Derivation): number {
  return parts.reduce((sum, part) => sum + sizeOf(part), +!LEAVES.has(symbol));
}

/** The outermost derivations from a symbol, in or among these. */
function nearest(symbol: string, parts: readonly Derivation[]): Derivation[] {
  return parts.flatMap((part) => part.symbol === symbol ? [part] : nearest(symbol, part.parts));
}

/** Each of the variables `starts` is derived from the nonterminal of its name, and joins `rest`. */
export function grammarGenerator(
  grammar: Grammar,
  starts: readonly string[],
  rest: Store,
): ProgramGenerator<Store> {
  const derivations = new Derivations(grammar), least = derivations.least(starts);
  const made = new WeakMap<Store, Derivation[]>();
  const storeOf = (row: Derivation[]): Store => {
    const store = new Map(rest);
    for (const part of row) store.set(part.symbol, derivations.valueOf(part));
    made.set(store, row);
    return store;
  };
  const checkRoom = (length: number): void => {
    if (length >= least) return;
    const message =
      `the grammar's smallest program has ${least} forms, which is more than ${length}`;
    throw new VolteError({ message, hint: "Raise --length." });
  };
  return {
    random(length, _, below) {
      checkRoom(length);
      return storeOf(derivations.draw(starts, least + below(length - least + 1), below));
    },
    space(length) {
      checkRoom(length);
      let count = 0;
      for (let size = least; size <= length; size++) {
        if (Number.isSafeInteger(count += derivations.count(starts, size))) continue;
        const hint = "Draw some with --random.";
        throw new VolteError({ message: "there are over 2^53 such programs", hint }, "limit");
      }
      return {
        count,
        at(index): Store {
          let size = least;
          while (index >= derivations.count(starts, size)) {
            index -= derivations.count(starts, size++);
          }
          return storeOf(derivations.at(starts, size, index));
        },
      };
    },
    shrink: (store) => derivations.smaller(made.get(store) ?? []).map(storeOf),
  };
}
