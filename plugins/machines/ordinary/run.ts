import {
  checkStore,
  counted,
  type Limits,
  list,
  type Source,
  type Store,
  type TapeMoment,
  type TapeRun,
} from "../../kit/mod.ts";
import { checkTapeCount, nameOf, Simulation, tapeIn, trimmed } from "../shared/mod.ts";
import {
  alphabetOf,
  haltsIn,
  type Machine,
  printStep,
  printSymbol,
  transitions,
} from "./machine.ts";

/** A character in JSON's quotes, a character alone, or a longer word. */
const WORD = /("(?:[^"\\\p{Cc}]|\\["\\tnr]|\\u[\da-f]{4})")(?!\S)|(\S)(?!\S)|\S+/gu;

function tapeVariables({ tapes }: Machine): string[] {
  return tapes === 1 ? ["tape"] : Array.from({ length: tapes }, (_, i) => `tape${i + 1}`);
}

function storeOf(machine: Machine, tapes: readonly (readonly string[])[]): Store {
  return new Map(
    tapeVariables(machine).map((name, i) => [name, list((tapes[i] ?? []).map(nameOf))]),
  );
}

/**
 * Symbols are single characters, so "1 0 1" and "101" are one tape. In the second form a space
 * is a blank, and in both `_` is, unless the machine has that symbol.
 */
export function typedInput(machine: Machine, texts: readonly Source[]): Store {
  checkTapeCount(texts, machine.tapes);
  const known = new Set(alphabetOf(machine));
  const cell = (symbol: string): string =>
    !known.has(symbol) && /[_\s]/.test(symbol) ? machine.blank : symbol;
  const tapes = texts.map(({ text }) => {
    const words = [...text.matchAll(WORD)];
    if (words.some(([, quoted, single]) => !quoted && !single)) return [...text].map(cell);
    return words.map(([word, quoted]) => cell(quoted ? JSON.parse(word) : word));
  });
  return storeOf(machine, texts.length > 0 ? tapes : [machine.input]);
}

export function run(
  machine: Machine,
  input: Store,
  limits: Limits,
  trace?: (moment: TapeMoment) => void,
): TapeRun {
  checkStore(input, tapeVariables(machine));
  const inputs = tapeVariables(machine).map((name) => tapeIn(input, name).map(String));
  const { start, blank } = machine, alphabet = alphabetOf(machine);
  const simulation = new Simulation(
    {
      start,
      blank,
      alphabets: inputs.map(() => alphabet),
      next: transitions(machine),
    },
    inputs,
    0,
  );
  const report = (action: string): void =>
    trace!({
      steps: simulation.steps,
      label: simulation.state,
      action,
      tapes: simulation.views(String),
    });
  if (trace) report("");
  const limit = simulation.run(limits, trace && ((step) => report(printStep(step))));
  const { steps, state } = simulation;
  const tapes = simulation.contents().map(({ cells }) => trimmed(cells, blank));
  const end = { steps, jumps: 0, state, tapes };
  if (!limit && haltsIn(machine, state)) {
    return {
      ...end,
      outcome: "halted",
      note: { message: `halted in the state ${state}` },
      get output(): Store {
        return storeOf(machine, tapes);
      },
    };
  }
  const reading = simulation.symbols.map(printSymbol).join(" ");
  const message = limit
    ? `${limit.message}, in the state ${state}`
    : `the machine is stuck after ${
      counted(steps, "step")
    }: no rule of the state ${state} reads ${reading}`;
  const at = machine.rules.find(({ from }) => from === state)?.at;
  return {
    ...end,
    outcome: limit ? "limit" : "stuck",
    output: new Map(),
    fault: { ...limit, message, at },
  };
}
