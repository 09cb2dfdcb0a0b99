import { type Notation, printValue } from "./print.ts";
import type { Store } from "./value.ts";

/** A store as text that reads back as input, sorted by name. */
export function printStore(store: Store, notation?: Notation): string {
  return [...store.keys()].sort()
    .map((name) => `${name} = '${printValue(store.get(name)!, notation)}\n`).join("");
}

/** A store on one line for a message, with long values cut off. */
export function showStore(store: Store, width = 40): string {
  return printStore(store, { width }).trimEnd().replaceAll("\n", ", ");
}
