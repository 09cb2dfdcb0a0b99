/** A grammar is a store. Each variable is a nonterminal, and its value is the list of its forms. */
import {
  defaultLimits,
  type Fault,
  isPair,
  parseBindings,
  type Source,
  unlist,
  type Value,
  VolteError,
} from "../kit/mod.ts";

/** The forms of each nonterminal. */
export type Grammar = ReadonlyMap<string, readonly Value[]>;

/** The atoms that stand for any atom, and for any number. */
export const NAME = "NAME", NUMBER = "NUMBER";

/** The atoms of a form that stand for something, from left to right. */
export function holesOf(form: Value, grammar: Grammar): string[] {
  const { items, tail } = unlist(form);
  return [...items, tail].flatMap((part) => {
    if (isPair(part)) return holesOf(part, grammar);
    return typeof part === "string" && (grammar.has(part) || part === NAME || part === NUMBER)
      ? [part]
      : [];
  });
}

/** The fewest forms in which each nonterminal can be written out. One that never ends has none. */
export function smallestSizes(grammar: Grammar): Map<string, number> {
  const sizes = new Map([[NAME, 0], [NUMBER, 0]]);
  for (let changed = true; changed;) {
    changed = false;
    for (const [name, forms] of grammar) {
      for (const form of forms) {
        const size = holesOf(form, grammar)
          .reduce((sum, hole) => sum + (sizes.get(hole) ?? Infinity), 1);
        if (size >= (sizes.get(name) ?? Infinity)) continue;
        sizes.set(name, size);
        changed = true;
      }
    }
  }
  return sizes;
}

/** The fewest forms that a program must be allowed, so that each form is in some program. */
export function coveringSize(grammar: Grammar, starts: readonly string[]): number {
  const sizes = smallestSizes(grammar);
  const sum = (row: readonly string[]): number => row.reduce((n, hole) => n + sizes.get(hole)!, 0);
  /** The smallest program in which each nonterminal is used. */
  const through = new Map(starts.map((name) => [name, sum(starts)]));
  const totals = (name: string): [holes: string[], total: number][] =>
    (grammar.get(name) ?? []).map((form) => holesOf(form, grammar))
      .map((holes) => [holes, through.get(name)! - sizes.get(name)! + 1 + sum(holes)]);
  const open = [...starts];
  for (const name of open) {
    for (const [holes, total] of totals(name)) {
      for (const hole of holes.filter((hole) => total < (through.get(hole) ?? Infinity))) {
        through.set(hole, total);
        open.push(hole);
      }
    }
  }
  return [...through.keys()].flatMap(totals).reduce((most, [, total]) => Math.max(most, total), 0);
}

/** Reads a grammar in which programs start from the nonterminals `starts`. */
export function readGrammar(source: Source, starts: readonly string[]): Grammar {
  const { store, places } = parseBindings(source, defaultLimits);
  const grammar = new Map([...store].map(([name, value]) => [name, unlist(value).items]));
  const sizes = smallestSizes(grammar), reached = new Set(starts);
  for (const name of reached) {
    for (const form of grammar.get(name) ?? []) {
      for (const hole of holesOf(form, grammar)) reached.add(hole);
    }
  }
  const lacking = starts.filter((name) => !grammar.has(name)).map((name): Fault => ({
    message: `the grammar has no nonterminal ${name}, from which a program's ${name} would start`,
    at: { source, offset: 0 },
    hint: `Add ${name} = '(FORM …), or give ${name} in L.sample.`,
  }));
  const faults = [...store].flatMap(([name, value]): Fault[] => {
    const [message, hint] = name === NAME || name === NUMBER
      ? [`${name} stands for any ${name === NAME ? "atom" : "number"}`, "Choose another name."]
      : !isPair(value) || unlist(value).tail !== null
      ? [`${name} is no list of forms`, `Write ${name} = '(FORM FORM …).`]
      : !sizes.has(name)
      ? [
        `${name} never ends: each of its forms leads to a nonterminal that does not`,
        "Add one that does.",
      ]
      : !reached.has(name) && lacking.length === 0
      ? [`no program uses the nonterminal ${name}`, "Is it spelled in another way in some form?"]
      : [];
    return message ? [{ message, hint, at: places.get(name) }] : [];
  });
  if (lacking.length + faults.length > 0) throw new VolteError([...lacking, ...faults]);
  return grammar;
}
