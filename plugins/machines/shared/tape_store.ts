/** Tapes as the lists of a store. */
import { counted, type Source, type Store, unlist, VolteError } from "../../kit/mod.ts";
import { isName, type Name } from "./names.ts";

/** The symbols of one tape; none if the store lacks it. */
export function tapeIn(store: Store, name: string): Name[] {
  const { items, tail } = unlist(store.get(name) ?? null);
  if (tail === null && items.every(isName)) return items;
  throw new VolteError({
    message: `${name} is no list of symbols`,
    variable: name,
    hint: `Write ${name} = '(1 1 0 1). No symbol is nil.`,
  });
}

export function printTapes(store: Store, print: (symbol: Name) => string): string[] {
  return [...store.keys()].map((name) => tapeIn(store, name).map(print).join(" "));
}

export function checkTapeCount(texts: readonly Source[], tapes: number): void {
  if (texts.length <= tapes) return;
  throw new VolteError({
    message: `${texts.length} tapes are given, but the machine has ${counted(tapes, "tape")}`,
  });
}
