/** Tapes as the lists of a store. */
import {
  counted,
  defaultLimits,
  isPair,
  type Limits,
  list,
  type Source,
  type Store,
  type Value,
  VolteError,
} from "../../kit/mod.ts";
import { IN_ARRAY, IN_LIST, joined, reserve } from "./memory.ts";
import { isName, type Name } from "./names.ts";

/** The symbols of one tape; none if the store lacks it. */
export function tapeIn(store: Store, name: string, limits?: Limits): Name[] {
  let length = 0, rest: Value = store.get(name) ?? null;
  for (; isPair(rest) && isName(rest.hd); rest = rest.tl) length++;
  if (rest !== null) {
    throw new VolteError({
      message: `${name} is no list of symbols`,
      variable: name,
      hint: `Write ${name} = '(1 1 0 1). No symbol is nil.`,
    });
  }
  if (limits) reserve(length * IN_ARRAY, limits);
  const cells = new Array<Name>(length);
  rest = store.get(name) ?? null;
  for (let i = 0; isPair(rest); rest = rest.tl) cells[i++] = rest.hd as Name;
  return cells;
}

/** The store that binds these names to these tapes. Those left out are empty. */
export function tapeStore(
  names: readonly string[],
  tapes: readonly (readonly Name[])[],
  limits: Limits = defaultLimits,
): Store {
  reserve(tapes.reduce((cells, { length }) => cells + length, 0) * IN_LIST, limits);
  return new Map(names.map((name, i) => [name, list(tapes[i] ?? [])]));
}

export function printTapes(store: Store, print: (symbol: Name) => string): string[] {
  return [...store.keys()].map((name) => joined(tapeIn(store, name), print));
}

export function checkTapeCount(texts: readonly Source[], tapes: number): void {
  if (texts.length <= tapes) return;
  throw new VolteError({
    message: `${texts.length} tapes are given, but the machine has ${counted(tapes, "tape")}`,
  });
}
