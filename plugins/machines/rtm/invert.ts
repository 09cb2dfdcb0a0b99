import { invertRules, type Name, type Order, SAMPLE_LIMITS, statesOf } from "../shared/mod.ts";
import { actions, BLANK, type Machine } from "./machine.ts";
import { simulate } from "./run.ts";

/** The inverse machine. Its samples are the outputs of those on which the machine soon halts. */
export function invert(machine: Machine, order: Order): Machine {
  const { start, final, rules, at, tapes, layout } = machine;
  const samples = machine.samples.length === 0 ? machine.samples : machine.samples
    .map((sample) => simulate(machine, sample, SAMPLE_LIMITS))
    .filter(({ outcome }) => outcome === "halted").map(({ cells }) => cells);
  return {
    start: final,
    final: start,
    rules: invertRules(actions, rules, order),
    at,
    tapes,
    samples,
    layout,
  };
}

/** A correct inverse with an artifact: a new first rule that reads and writes a blank. */
export function invertPadding(machine: Machine, order: Order): Machine {
  const inverse = invert(machine, order);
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
