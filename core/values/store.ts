import { type Fault, type Place, type Source, VolteError } from "../errors.ts";
import { defaultLimits, type Limits } from "../limits.ts";
import { type Notation, printValue } from "./print.ts";
import { Scanner } from "../../plugins/kit/scanner.ts";
import type { Pair, Store, Value } from "./value.ts";

const places = new WeakMap<Store, ReadonlyMap<string, Place>>();

/** Reads `name = 'value` bindings. `lists`, if given, receives the offset of each list. */
export function parseStore(
  source: Source,
  limits: Limits = defaultLimits,
  lists?: Map<Pair, number>,
): Store {
  const scanner = new Scanner(source, limits);
  scanner.lists = lists;
  const store = new Map<string, Value>();
  const at = new Map<string, Place>();
  while (!scanner.done) {
    const name = scanner.peekWord();
    if (!name) scanner.expected("a name", "A store is a series of name = 'value.");
    if (store.has(name)) scanner.fail(`${name} is given twice`, "Remove one of the two.");
    at.set(name, scanner.place());
    scanner.advance(name.length);
    scanner.expect("=", "A store is a series of name = 'value.");
    store.set(name, scanner.constant());
  }
  places.set(store, at);
  return store;
}

/** Where a parsed store binds a name. */
export function placeOf(store: Store, name: string): Place | undefined {
  return places.get(store)?.get(name);
}

/** A store as text that reads back as input, sorted by name. */
export function printStore(store: Store, notation?: Notation): string {
  return [...store.keys()].sort()
    .map((name) => `${name} = '${printValue(store.get(name)!, notation)}\n`).join("");
}

/** A store on one line for a message, with long values cut off. */
export function showStore(store: Store, width = 40): string {
  return printStore(store, { width }).trimEnd().replaceAll("\n", ", ");
}

/** Refuses a store that binds anything but `inputs`, or that lacks one of the `required`. */
export function checkStore(
  store: Store,
  inputs: readonly string[],
  required: readonly string[] = inputs,
  declaration?: Place,
): void {
  const known = new Set(inputs);
  const faults: Fault[] = [];
  for (const name of store.keys()) {
    if (known.has(name)) continue;
    const hint = inputs.length > 0
      ? `The inputs are ${inputs.join(", ")}.`
      : "There are no inputs.";
    faults.push({
      message: `${name} is not an input`,
      at: placeOf(store, name),
      hint,
      variable: name,
    });
  }
  for (const name of required) {
    if (store.has(name)) continue;
    const hint = `Add ${name} = 'value to the store.`;
    faults.push({ message: `the input ${name} has no value`, at: declaration, hint });
  }
  if (faults.length > 0) throw new VolteError(faults);
}
