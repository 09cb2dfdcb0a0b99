import { type Fault, VolteError } from "../errors.ts";
import type { Place } from "../places.ts";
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
    const hint = known.size > 0 ? `The inputs are ${inputs.join(", ")}.` : "There are no inputs.";
    faults.push({ message: `${name} is not an input`, hint, variable: name });
  }
  for (const name of required) {
    if (store.has(name)) continue;
    const hint = `Add ${name} = 'value to the store.`;
    faults.push({ message: `the input ${name} has no value`, at: declaration, hint });
  }
  if (faults.length > 0) throw new VolteError(faults);
}
