/** An interpreter of reversible Turing machines that a user wrote. */
import type { Program } from "../../arl/mod.ts";
import { counted, type Interpreter } from "../../kit/mod.ts";
import { declares, machineInterpreter, misdeclared } from "../shared/mod.ts";
import { encoding } from "./interpreter.ts";
import { type Machine, tapeVariables } from "./machine.ts";
import { ruleValue } from "./spec_format.ts";

function variablesFor(final: string, tapes: number): string[] {
  return ["Start", final, "Rules", ...tapeVariables({ tapes })];
}

/** The variables of each layout that can hold this many tapes. */
function waysFor(tapes: number): string[][] {
  return [...tapes === 1 ? ["Final"] : [], "End"].map((final) => variablesFor(final, tapes));
}

/** With a `layout`, variables of any names are taken in the order of the layouts' own. */
export function fileInterpreter(
  program: Program,
  layout: "declared" | "paper" | "flat",
): Interpreter<Machine, Program> {
  const { inputs } = program;
  const tapes = Math.max(inputs.length - 3, 1);
  const names = ["Final", "End"].map((final) => variablesFor(final, tapes))
    .concat(layout !== "declared" && inputs.length > 3 ? [[...inputs]] : [])
    .find((names) => declares(program, names));
  if (!names) {
    const more = "For other names in that order, set L-int.layout to paper or flat. " +
      "For a language of your own, set L=store.";
    throw misdeclared(program, "fits no layout of machines", waysFor(tapes), more);
  }
  if (layout === "paper" && tapes > 1) {
    throw misdeclared(program, `has ${tapes} tapes, but the paper's layout has one`, waysFor(1));
  }
  const flat = layout === "declared" ? names[1] === "End" : layout === "flat";
  const rule: typeof encoding.rule = flat ? (own) => ruleValue(own, true) : encoding.rule;
  const programFor = (machine: Machine): Program => {
    if (machine.tapes === tapes) return program;
    const cause = `is for ${counted(tapes, "tape")}, but the machine has ${machine.tapes}`;
    throw misdeclared(
      program,
      cause,
      waysFor(machine.tapes),
      "In a sweep or a proof, L.tapes sets the number of tapes.",
    );
  };
  return {
    ...machineInterpreter(programFor, { ...encoding, names, rule }),
    encodeInput: (machine, input) =>
      new Map(tapeVariables(machine).map((name, i) => [names[3 + i], input.get(name)!])),
  };
}
