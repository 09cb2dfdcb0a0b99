/** The text of a store: `name = 'value`, any number of times. */
import {
  type Bindings,
  defaultLimits,
  type Limits,
  type Pair,
  type Place,
  printStore,
  type Source,
  type Store,
  type StoreNotation,
  type Value,
} from "../../core/mod.ts";
import { amended } from "./faults.ts";
import { Scanner } from "./scanner.ts";
import { Watch } from "./watch.ts";

function readBindings(scanner: Scanner): Bindings {
  const watch = new Watch(scanner.limits);
  const store = new Map<string, Value>(), places = new Map<string, Place>();
  while (!scanner.done) {
    const name = scanner.peekWord();
    if (store.size % 1024 === 1023) watch.check(scanner.place());
    if (!name) scanner.expected("a name", "A store is a series of name = 'value.");
    if (store.has(name)) scanner.fail(`${name} is given twice`, "Remove one of the two.");
    places.set(name, scanner.place());
    scanner.advance(name.length);
    scanner.expect("=", "A store is a series of name = 'value.");
    store.set(name, scanner.constant());
  }
  return { store, places };
}

/** Reads a store and its places. `lists`, if given, receives the offset of each list. */
export function parseBindings(source: Source, limits: Limits, lists?: Map<Pair, number>): Bindings {
  return readBindings(Object.assign(new Scanner(source, limits), { lists }));
}

/** The usual notation, for a language whose numbers may be negative and of any size. */
export const signedStores: StoreNotation = {
  parse: (source, limits) =>
    readBindings(Object.assign(new Scanner(source, limits), { signed: true })),
  print: (store, notation) => printStore(store, notation),
};

/** Reads `name = 'value` bindings. */
export function parseStore(source: Source, limits: Limits = defaultLimits): Store {
  return parseBindings(source, limits).store;
}

/** The error, with each fault that names a variable pointing at its binding in one of these. */
export function atBindings(error: unknown, ...all: readonly Bindings[]): unknown {
  const placeOf = (name = ""): Place | undefined =>
    all.findLast(({ places }) => places.has(name))?.places.get(name);
  return amended(error, ({ at, variable }) => ({ at: at ?? placeOf(variable) }));
}
