import { counted, type Language, VolteError } from "../../../core/mod.ts";
import { diagram, randomAutomaton, renumbered, shrink, summarize } from "../shared/mod.ts";
import { parse, print } from "./format.ts";
import { type Action, actionsOf, check, type Machine, SUFFIXES } from "./machine.ts";
import { run, storeOf } from "./run.ts";

const OPERATIONS = Object.keys(SUFFIXES) as Action["operation"][];
const actions = actionsOf();

function numbered(count: number): string[] {
  return Array.from({ length: count }, (_, i) => `c${i + 1}`);
}

export const counter: Language<Machine> = {
  parse(source) {
    const machine = parse(source);
    const faults = check(machine);
    if (faults.length > 0) throw new VolteError(faults);
    return machine;
  },
  print,
  check,
  run,
  canonical: (machine, keepNames) =>
    keepNames
      ? { ...machine, samples: [] }
      : { ...renumbered(machine), counters: numbered(machine.counters.length), samples: [] },
  size: ({ rules }) => rules.length,
  summarize: (machine) => `${summarize(machine)}, ${counted(machine.counters.length, "counter")}`,
  samples(machine) {
    const made = [[3, 0], [0, 2], [2, 1], [0, 0]].map(([first, rest]) =>
      machine.counters.map((_, i) => i === 0 ? first : rest)
    );
    return [...machine.samples, ...made].map((values) => storeOf(machine, values));
  },
  diagram: (machine) => diagram(actionsOf(machine.counters).print, machine),
  generator: {
    random(states, counters, below) {
      const draw = (): Action => ({ counter: below(counters), operation: OPERATIONS[below(4)] });
      return {
        ...randomAutomaton(actions, states, draw, below),
        counters: numbered(counters),
        samples: [],
      };
    },
    shrink: (machine) => shrink(machine, check),
  },
};
