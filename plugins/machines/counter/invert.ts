import { invertRules, type Order, SAMPLE_LIMITS } from "../shared/mod.ts";
import { actionsOf, type Machine } from "./machine.ts";
import { run, storeOf } from "./run.ts";

/** The inverse machine. Its samples are the outputs of those on which the machine soon halts. */
export function invert(machine: Machine, order: Order): Machine {
  const samples = machine.samples
    .map((sample) => run(machine, storeOf(machine, sample), SAMPLE_LIMITS))
    .filter(({ outcome }) => outcome === "halted").map(({ output }) =>
      [...output.values()] as number[]
    );
  return {
    ...machine,
    start: machine.final,
    final: machine.start,
    rules: invertRules(actionsOf(), machine.rules, order),
    samples,
  };
}
