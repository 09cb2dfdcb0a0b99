import {
  type Fault,
  type Limits,
  type Run,
  type Store,
  type TapeMoment,
  type TapeRun,
  VolteError,
} from "../../kit/mod.ts";
import {
  missingRule,
  outcomeOf,
  printCharacter,
  Simulation,
  type Stop,
  trimmed,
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
    hint: limit && (() => simulation.showHeads(printCharacter).join("\n  ")),
  };
  const end = outcomeOf(stop);
  const note: Fault | undefined = end.fault
    ? undefined
    : { message: ruleless ? `halted, since ${missingRule(stop)}` : `halted in the state ${state}` };
  return { ...end, note, state, tapes: limit ? simulation.stretches : simulation.contents() };
}

/** An inverse is made for words without blanks or a head mark, so on others it must prove itself. */
function confirm(original: Machine, { cells, head }: Word, found: string[], limits: Limits): void {
  if (head === 0 && !cells.includes(original.blank)) return;
  const { outcome, tapes: [again] } = simulate(original, [{ cells: found, head: 0 }], limits);
  if (outcome === "halted" && again.join("") === trimmed(cells, original.blank).join("")) return;
  throw new VolteError({
    message: "this tape has a blank or the head inside, and the backward run finds no input for it",
    hint: "volte convert --embed makes a machine that can undo every run.",
  });
}

export function run(
  machine: Machine,
  input: Store,
  limits: Limits,
  trace?: (moment: TapeMoment) => void,
): TapeRun {
  const words = wordsIn(machine, input, limits), end = simulate(machine, words, limits, trace);
  if (machine.undoes && !end.fault) confirm(machine.undoes, words[0], end.tapes[0], limits);
  let contents: Store | undefined;
  const store = (): Store => contents ??= storeOf(machine, end.tapes, 0, limits);
  return {
    ...end,
    get contents(): Store | undefined {
      return end.outcome === "limit" ? undefined : store();
    },
    get output(): Store {
      return end.outcome === "halted" ? store() : new Map();
    },
  };
}
