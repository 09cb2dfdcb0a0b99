import type { Limits, Run, Store, TapeMoment, TapeRun } from "../../kit/mod.ts";
import {
  missingRule,
  outcomeOf,
  printCharacter,
  Simulation,
  type Stop,
  type Word,
} from "../shared/mod.ts";
import { storeOf, wordsIn } from "./input.ts";
import { alphabetOf, haltsIn, type Machine, printStep, type Step, transitions } from "./machine.ts";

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
  const stepFor = transitions(machine);
  let { undoes } = machine;
  const next = (state: string, symbols: readonly string[]): Step | undefined => {
    const step = stepFor(state, symbols);
    undoes = step?.rule.undoes ?? undoes;
    return step;
  };
  const simulation = new Simulation(
    { start, blank, alphabets: inputs.map(() => alphabet), next },
    inputs,
    -words[0].head,
  );
  const limit = simulation.run(limits, trace && { trace, symbol: String, action: printStep });
  const { state } = simulation, final = haltsIn(machine, state);
  const ruleless = !limit && final && !halting.has(state);
  const tapes = limit ? simulation.stretches : simulation.contents();
  const stop: Stop = {
    // Morphett's simulator and bbchallenge count the step that finds no rule.
    steps: simulation.steps + +(ruleless && (format === "tm" || format === "bb")),
    state,
    limit,
    final,
    reading: () => simulation.symbols.map(printCharacter).join(" "),
    at: () => rules.find(({ from }) => from === state)?.at,
    hint: limit && (() => simulation.showHeads(printCharacter).join("\n  ")),
  };
  const end = outcomeOf(stop), halted = end.outcome === "halted";
  if (undoes === undefined || limit) {
    const message = ruleless
      ? `halted, since ${missingRule(stop)}`
      : `halted in the state ${state}`;
    return { ...end, note: halted ? { message } : undefined, state, tapes };
  }
  // No machine can tell whether more follows a blank, so an inverse cannot make this check itself.
  if (halted && (tapes[0].length === 0 || simulation.tapes[0].first === simulation.tapes[0].head)) {
    return { ...end, note: { message: `undid a run that halts ${undoes}` }, state, tapes };
  }
  const hint = `This inverse undoes the runs that halt ${machine.undoes}.`;
  const fault = end.fault ?? { message: "the inverse finds no input that gives this tape" };
  return {
    ...end,
    outcome: halted ? "misplaced" : "stuck",
    fault: { ...fault, hint },
    state,
    tapes,
  };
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
    // What a failed inverse leaves would pass for an input.
    get contents(): Store | undefined {
      return end.outcome === "limit" || (machine.undoes && end.fault) ? undefined : store();
    },
    get output(): Store {
      return end.outcome === "halted" ? store() : new Map();
    },
  };
}
