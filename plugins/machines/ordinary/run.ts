import type { Fault, Limits, Run, Store, TapeMoment, TapeRun } from "../../kit/mod.ts";
import {
  missingRule,
  outcomeOf,
  printCharacter,
  Simulation,
  type Stop,
  type Word,
} from "../shared/mod.ts";
import { storeOf, wordsIn } from "./input.ts";
import { alphabetOf, haltsIn, type Machine, printStep, transitions } from "./machine.ts";

/** Runs the machine on one word a tape. `tapes` has the cells between the outermost non-blanks. */
export function simulate(
  machine: Machine,
  words: readonly Word[],
  limits: Limits,
  trace?: (moment: TapeMoment) => void,
): Omit<Run, "output"> & { state: string; tapes: string[][] } {
  const { start, blank, format, halting, rules } = machine;
  const alphabet = new Set(alphabetOf({ ...machine, input: "" }));
  const inputs = Array.from({ length: machine.tapes }, (_, i) => words[i]?.cells ?? []);
  const simulation = new Simulation(
    { start, blank, alphabets: inputs.map(() => alphabet), next: transitions(machine) },
    inputs,
    -words[0].head,
  );
  const limit = simulation.run(limits, trace && { trace, symbol: String, action: printStep });
  const { state } = simulation, final = haltsIn(machine, state);
  const ruleless = !limit && final && !halting.has(state);
  const stop: Stop = {
    // Morphett's simulator and bbchallenge count the step that finds no rule.
    steps: simulation.steps + +(ruleless && (format === "tm" || format === "bb")),
    state,
    limit,
    final,
    reading: () => simulation.symbols.map(printCharacter).join(" "),
    at: () => rules.find(({ from }) => from === state)?.at,
  };
  const end = outcomeOf(stop);
  const note: Fault | undefined = end.fault
    ? undefined
    : { message: ruleless ? `halted, since ${missingRule(stop)}` : `halted in the state ${state}` };
  return { ...end, note, state, tapes: simulation.contents() };
}

export function run(
  machine: Machine,
  input: Store,
  limits: Limits,
  trace?: (moment: TapeMoment) => void,
): TapeRun {
  const end = simulate(machine, wordsIn(machine, input, limits), limits, trace);
  let contents: Store | undefined;
  const store = (): Store => contents ??= storeOf(machine, end.tapes, 0, limits);
  return {
    ...end,
    get contents(): Store {
      return store();
    },
    get output(): Store {
      return end.outcome === "halted" ? store() : new Map();
    },
  };
}
