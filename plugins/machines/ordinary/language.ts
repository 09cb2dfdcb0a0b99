import { counted, type Diagram, type TapeLanguage, VolteError } from "../../kit/mod.ts";
import { printTapes } from "../shared/mod.ts";
import { parseBbchallenge } from "./bbchallenge.ts";
import { parseJflap } from "./jflap.ts";
import {
  alphabetOf,
  haltsIn,
  type Machine,
  printAction,
  printSymbol,
  statesOf,
} from "./machine.ts";
import { parseMorphett } from "./morphett.ts";
import { losses, stepsOf } from "./reversible.ts";
import { run, typedInput } from "./run.ts";
import { parseYaml } from "./yaml.ts";

function diagram(machine: Machine): Diagram {
  const states = statesOf(machine), steps = stepsOf(machine, alphabetOf(machine));
  const index = new Map(states.map((state, i) => [state, i])),
    busy = new Set(steps.map(({ from }) => from));
  const drawn = (symbol: string): string => symbol === " " ? "□" : symbol;
  return {
    shape: "state",
    nodes: states.map((label) => ({
      label,
      start: label === machine.start,
      final: !busy.has(label) && haltsIn(machine, label),
    })),
    edges: steps.map((step) => ({
      from: index.get(step.from)!,
      to: index.get(step.to)!,
      label: printAction({ ...step, read: step.read.map(drawn), write: step.write.map(drawn) }),
    })),
  };
}

const READERS = new Map([["tm", parseMorphett], ["bb", parseBbchallenge], ["jff", parseJflap]]);

/** Ordinary Turing machines. */
export const ordinary: TapeLanguage<Machine> = {
  parse: (source, format) => (READERS.get(format) ?? parseYaml)(source),
  print: ({ source }) => source.text,
  // Such machines come only from their parsers.
  check: () => [],
  run,
  canonical({ source }) {
    throw new VolteError({
      message: `${source.name} is an ordinary machine, which has no canonical form`,
      hint: "Convert it first: volte convert --embed.",
    });
  },
  size: ({ rules }) => rules.length,
  summarize: (machine) =>
    [
      counted(machine.rules.length, "rule"),
      counted(statesOf(machine).length, "state"),
      counted(machine.tapes, "tape"),
    ].join(", "),
  tapes: {
    input: typedInput,
    print: (store) => printTapes(store, (symbol) => printSymbol(`${symbol}`)),
  },
  diagram,
  losses,
};
