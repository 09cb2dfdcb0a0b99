/** Interpreters and inverters that are written in Janus. */
import { janus, parseForSlot, type Program, surveyOf } from "../janus/mod.ts";
import {
  type Interpreter,
  type Inverter,
  type Registry,
  type Resolved,
  type Source,
  type Store,
  VolteError,
} from "../kit/mod.ts";
import { storeInverter } from "./interpreter.ts";
import { codeOf, inverterBy } from "./inverter.ts";

export async function janusInterpreter(
  source: Source,
  registry: Registry,
  config: Resolved,
): Promise<Interpreter<Store, Program>> {
  const program = parseForSlot(source, config.R), { inputs } = surveyOf(program);
  const { variables } = await storeInverter(registry, config);
  if (!variables.every((name) => inputs.some((own) => own.name === name))) {
    const message = `this interpreter must take ${variables.join(", ")}, as L-inv does`;
    throw new VolteError({ message, at: program.at });
  }
  const data = inputs.map(({ name }) => name).filter((name) => !variables.includes(name));
  return {
    programFor: () => program,
    encode: (store) => codeOf(store, variables),
    // A run returns all its variables, so only a sample that has them all can come back.
    encodeInput(_, input) {
      const lacking = data.filter((name) => !input.has(name));
      if (lacking.length === 0) return input;
      throw new VolteError({ message: `the sample lacks ${lacking.join(" and ")}` });
    },
  };
}

export function janusInverter(source: Source): Inverter<Store> {
  const program = parseForSlot(source);
  return inverterBy(janus(), program, surveyOf(program).inputs.map(({ name }) => name));
}
