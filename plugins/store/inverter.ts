import { arl, type Program } from "../arl/mod.ts";
import { defaultLimits, type Inverter, type Language, type Store, VolteError } from "../kit/mod.ts";

/** The part of a store that is the program proper. */
export function codeOf(store: Store, variables: readonly string[]): Store {
  const lacking = variables.filter((name) => !store.has(name));
  if (lacking.length === 0) return new Map(variables.map((name) => [name, store.get(name)!]));
  throw new VolteError({
    message: `the program lacks ${lacking.join(" and ")}, which L-inv takes`,
    hint: `A program's store gives ${variables.join(", ")}, and may add a sample input.`,
  });
}

/** An ARL program as an inverter. It leaves a program's sample as it is. */
export function fileInverter(program: Program): Inverter<Store> {
  const { inputs, outputs, at } = program;
  if (inputs.length === 0 || `${inputs.toSorted()}` !== `${outputs.toSorted()}`) {
    const names = inputs.join(" ") || "Program";
    throw new VolteError({
      message: "an inverter returns the variables that it takes, which make up a program",
      at,
      hint: `It would have to declare (${names}) -> (${names}).`,
    });
  }
  return { ...inverterBy(arl, program, inputs), program };
}

/** The inverter that runs a program on these variables. */
export function inverterBy<P>(
  language: Language<P>,
  program: P,
  variables: readonly string[],
): Inverter<Store> {
  return {
    variables,
    invert(store, limits = defaultLimits) {
      const { outcome, output, fault } = language.run(program, codeOf(store, variables), limits);
      if (!fault) return new Map([...store, ...output]);
      const message = `the inverter fails on this program: ${fault.message}`;
      throw new VolteError({ ...fault, message }, outcome === "limit" ? "limit" : "input");
    },
  };
}
