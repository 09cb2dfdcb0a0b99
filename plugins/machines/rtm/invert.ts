import type { Limits } from "../../kit/mod.ts";
import { invertAutomaton, type Name, type Order, outputsOf, statesOf } from "../shared/mod.ts";
import { actions, BLANK, type Machine } from "./machine.ts";
import { simulate } from "./run.ts";

/** The inverse machine. Its samples are the outputs of those on which the machine soon halts. */
export function invert(machine: Machine, order: Order, limits?: Limits): Machine {
  const samples = outputsOf(machine.samples, (sample, limits) => {
    const { end, cells } = simulate(machine, sample, limits);
    return end.outcome === "halted" ? cells() : undefined;
  }, limits);
  return { ...invertAutomaton(actions, machine, order), samples };
}

/** A correct inverse with an artifact: a new first rule that reads and writes a blank. */
export function invertPadding(machine: Machine, order: Order, limits?: Limits): Machine {
  const inverse = invert(machine, order, limits);
  const states = new Set<Name>(statesOf(inverse));
  let start = 0;
  while (states.has(start)) start++;
  const blanks = Array<Name>(machine.tapes).fill(BLANK);
  return {
    ...inverse,
    start,
    rules: [
      { from: start, action: { read: blanks, write: blanks }, to: inverse.start },
      ...inverse.rules,
    ],
  };
}
