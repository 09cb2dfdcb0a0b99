import type { Language } from "../language.ts";
import { type Notation, printValue } from "./print.ts";
import type { Store } from "./value.ts";

/** A store as text that reads back as input, sorted by name. */
export function printStore(store: Store, notation?: Notation): string {
  return [...store.keys()].sort()
    .map((name) => `${name} = '${printValue(store.get(name)!, notation)}\n`).join("");
}

/** The program that a store belongs to, and so the notation that it is shown in. */
export interface Owner {
  /** Its language. */
  readonly language: Language;
  /** The program. */
  readonly program: unknown;
}

/** A store as text that reads back as an input of its owner. */
export function printStoreOf(
  owner: Owner | undefined,
  store: Store,
  notation: Notation = {},
): string {
  return owner?.language.stores?.print(store, notation, owner.program) ??
    printStore(store, notation);
}

/** A store on one line for a message, with long values cut off. */
export function showStore(store: Store, width = 40, owner?: Owner): string {
  return printStoreOf(owner, store, { width }).trimEnd().replaceAll("\n", ", ");
}
