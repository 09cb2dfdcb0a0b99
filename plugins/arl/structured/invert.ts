import { type Inversion, invertBody } from "../../statements/mod.ts";
import { invertStep } from "../mod.ts";
import type { Parts, Structured } from "./tree.ts";

const INVERSION: Inversion<Parts> = {
  keepCalls: true,
  step: (step) =>
    step.kind !== "match" ? invertStep(step) : {
      ...step,
      cases: step.cases.map(({ entry, body, exit }) => ({
        entry: exit,
        body: invertBody(body, INVERSION),
        exit: entry,
      })),
    },
};

/** Every procedure becomes its own inverse, so a `call` stays a `call`. */
export function invert(program: Structured): Structured {
  return {
    ...program,
    inputs: program.outputs,
    outputs: program.inputs,
    procedures: program.procedures.map((p) => ({ ...p, body: invertBody(p.body, INVERSION) })),
    backward: !program.backward,
  };
}
