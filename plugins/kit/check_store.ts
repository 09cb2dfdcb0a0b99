import { type Fault, type Place, type Store, VolteError } from "../../core/mod.ts";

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
