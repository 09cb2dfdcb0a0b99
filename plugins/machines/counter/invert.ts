import type { Limits } from "../../kit/mod.ts";
import { invertAutomaton, type Order, outputsOf } from "../shared/mod.ts";
import { actionsOf, type Machine } from "./machine.ts";
import { run, storeOf } from "./run.ts";

/** The inverse machine. Its samples are the outputs of those on which the machine soon halts. */
export function invert(machine: Machine, order: Order, limits?: Limits): Machine {
  const samples = outputsOf(machine.samples, (sample, limits) => {
    const { outcome, output } = run(machine, storeOf(machine, sample), limits);
    return outcome === "halted" ? [...output.values()] as number[] : undefined;
  }, limits);
  return { ...invertAutomaton(actionsOf(), machine, order), samples };
}
