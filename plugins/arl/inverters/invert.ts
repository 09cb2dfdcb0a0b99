import type { Place } from "../../kit/mod.ts";
import {
  block,
  isLowered,
  type Link,
  type Program,
  replacement,
  type Step,
  update,
} from "../syntax/mod.ts";

const INVERSE = { "+": "-", "-": "+", "^": "^" } as const;

/** A place in a procedure knows in which direction that runs. */
function turned(at: Place | undefined): Place | undefined {
  return isLowered(at) ? at.inverse() : at;
}

function unchanged<Part extends Step | Link | null>(part: Part): Part {
  return isLowered(part?.at) ? { ...part, at: part.at.inverse() } : part;
}

export function invertStep(step: Step): Step {
  if (step.kind === "update") {
    return update(step.target, INVERSE[step.operator], step.value, turned(step.at), step.origin);
  }
  if (step.kind !== "replace") return unchanged(step);
  return replacement(step.right, step.left, turned(step.at), step.origin);
}

/** The structural inverse: each block keeps its place and is read from its end. */
export function invert(program: Program): Program {
  return {
    ...program,
    inputs: program.outputs,
    outputs: program.inputs,
    blocks: program.blocks.map(({ label, from, steps, jump, at, origin }) => {
      const inverted = steps.map(invertStep).reverse();
      return block(label, unchanged(jump), inverted, unchanged(from), turned(at), origin);
    }),
  };
}
