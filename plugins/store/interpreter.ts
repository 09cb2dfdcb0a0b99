import type { Program } from "../arl/mod.ts";
import {
  createSlot,
  type Interpreter,
  type Inverter,
  type Registry,
  type Resolved,
  type Store,
  VolteError,
} from "../kit/mod.ts";
import { describer } from "./describe.ts";
import { codeOf } from "./inverter.ts";

/** The configured inverter. The variables that it takes make up a program. */
export async function storeInverter(
  registry: Registry,
  config: Resolved,
): Promise<Inverter<Store> & { variables: readonly string[] }> {
  const inverter = await createSlot("L-inv", config, registry), { variables } = inverter;
  if (variables) return { ...inverter as Inverter<Store>, variables };
  const { use } = config["L-inv"];
  throw new VolteError({
    message: `L-inv ${use} lacks \`variables\`, the names that make up a program`,
  });
}

function renamed(store: Store, from: readonly string[], to: readonly string[]): Store {
  return new Map([...store].map(([name, value]) => [to[from.indexOf(name)] ?? name, value]));
}

/** An ARL program as an interpreter. Inputs and outputs of other names pair up in order. */
export async function fileInterpreter(
  program: Program,
  registry: Registry,
  config: Resolved,
): Promise<Interpreter<Store, Program>> {
  const { inputs, outputs, at } = program;
  const inverter = await storeInverter(registry, config), { variables } = inverter;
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
    verbatim: true,
    describe: describer(inverter, variables),
  };
}
