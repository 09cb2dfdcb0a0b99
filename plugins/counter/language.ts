import {
  counted,
  defaultLimits,
  type Interpreter,
  type Language,
  VolteError,
} from "../../core/mod.ts";
import type { Program } from "../arl/mod.ts";
import {
  diagram,
  invertRules,
  type Order,
  randomAutomaton,
  renumbered,
  scanningInterpreter,
  shrink,
  summarize,
  tuple,
} from "../automaton/mod.ts";
import { parse, print } from "./format.ts";
import text from "./interpreter.rl" with { type: "text" };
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

/** The inverse machine. Its samples are the outputs of those on which the machine soon halts. */
export function invert(machine: Machine, order: Order): Machine {
  const samples = machine.samples
    .map((sample) => run(machine, storeOf(machine, sample), { ...defaultLimits, steps: 1e7 }))
    .filter(({ outcome }) => outcome === "halted").map(({ output }) =>
      [...output.values()] as number[]
    );
  return {
    ...machine,
    start: machine.final,
    final: machine.start,
    rules: invertRules(actions, machine.rules, order),
    samples,
  };
}

export function interpreter(): Interpreter<Machine, Program> {
  return {
    ...scanningInterpreter<Action, Machine>({ name: "counter-interpreter.rl", text }, {
      actions,
      variables: ["C", "Action"],
      name: (variable, i) => `${variable}${i}`,
      regions: { count: "up" },
      width: ({ counters }) => counters.length,
      encode: ({ counter, operation }, width) =>
        tuple(Array.from({ length: width }, (_, i) => i === counter ? operation : "KEEP")),
      decode(parts) {
        const counter = parts.findIndex((part) => part !== "KEEP");
        return { counter, operation: parts[counter] as Action["operation"] };
      },
      word: ({ counter, operation }) => `C${counter + 1}_${operation.toLowerCase()}`,
    }),
    encodeInput: ({ counters }, input) =>
      new Map(
        counters.map((name, i) => [counters.length === 1 ? "C" : `C${i + 1}`, input.get(name)!]),
      ),
  };
}
