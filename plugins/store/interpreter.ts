import type { Program } from "../arl/mod.ts";
import {
  createSlot,
  type Description,
  type Interpreter,
  isPair,
  type Origin,
  printValue,
  type Registry,
  type Resolved,
  showStore,
  type Store,
  type Value,
  VolteError,
} from "../kit/mod.ts";
import { codeOf } from "./inverter.ts";

/** The variables that make up a program: those that the configured inverter takes. */
export async function programVariables(
  registry: Registry,
  config: Resolved,
): Promise<readonly string[]> {
  const { variables } = await createSlot("L-inv", config, registry);
  if (variables) return variables;
  const message = `L-inv ${
    config["L-inv"].use
  } lacks \`variables\`, the names that make up a program`;
  throw new VolteError({ message });
}

function renamed(store: Store, from: readonly string[], to: readonly string[]): Store {
  return new Map([...store].map(([name, value]) => [to[from.indexOf(name)] ?? name, value]));
}

/** Whether a value is a list, or too long to be anything else. */
function isList(value: Value): boolean {
  for (let cells = 0; isPair(value); value = value.tl) if (++cells > 8) return true;
  return value === null;
}

/** The static variables that hold no list, which is where the instruction at hand will be. */
function describe({ names, values }: Origin): Description {
  const small = new Map(names.flatMap((name, i) => {
    const value = values[i];
    return value === null || isList(value) ? [] : [[name, value] as const];
  }));
  const words = [...small.values()].map((value) => printValue(value, { width: 24 }));
  return {
    label: words.join(" ").match(/[\p{L}\p{N}]+/gu)?.join("_") ?? "program",
    text: showStore(small) || "no instruction",
  };
}

/** An ARL program as an interpreter. Inputs and outputs of other names pair up in order. */
export async function fileInterpreter(
  program: Program,
  registry: Registry,
  config: Resolved,
): Promise<Interpreter<Store, Program>> {
  const { inputs, outputs, at } = program;
  const variables = await programVariables(registry, config);
  const onlyIn = inputs.filter((name) => !outputs.includes(name));
  const onlyOut = outputs.filter((name) => !inputs.includes(name));
  const kept = variables.every((name) => inputs.includes(name) && outputs.includes(name));
  if (!kept || onlyIn.length !== onlyOut.length) {
    const names = variables.join(" ");
    throw new VolteError({
      message: kept
        ? "this interpreter has not as many outputs as inputs, so no program could undo another"
        : `this interpreter must take and return ${variables.join(", ")}, as L-inv does`,
      at,
      hint: `It would have to declare (${names} INPUT…) -> (${names} OUTPUT…).`,
    });
  }
  return {
    programFor: () => program,
    encode: (store) => codeOf(store, variables),
    encodeInput: (_, store) => renamed(store, onlyOut, onlyIn),
    encodeOutput: (_, store) => renamed(store, onlyIn, onlyOut),
    describe,
  };
}
