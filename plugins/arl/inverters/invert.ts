import { block, type Program, replacement, type Step, update } from "../syntax/mod.ts";

const INVERSE = { "+": "-", "-": "+", "^": "^" } as const;

export function invertStep(step: Step): Step {
  if (step.kind === "update") {
    return update(step.target, INVERSE[step.operator], step.value, step.at, step.origin);
  }
  return step.kind === "replace" ? replacement(step.right, step.left, step.at, step.origin) : step;
}

/** The structural inverse: each block keeps its place and is read from its end. */
export function invert(program: Program): Program {
  return {
    ...program,
    inputs: program.outputs,
    outputs: program.inputs,
    blocks: program.blocks.map(({ label, from, steps, jump, at, origin }) =>
      block(label, jump, steps.map(invertStep).reverse(), from, at, origin)
    ),
  };
}
