/** Makes random counter machines for sweeps. */
import type { Below, ProgramGenerator } from "../../kit/mod.ts";
import { grownAutomaton, type Memory, randomAutomaton, shrink } from "../shared/mod.ts";
import { type Action, actionsOf, CHANGE, check, type Machine, SUFFIXES } from "./machine.ts";

const OPERATIONS = Object.keys(SUFFIXES) as Action["operation"][];
const actions = actionsOf();

export function numbered(count: number): string[] {
  return Array.from({ length: count }, (_, i) => `c${i + 1}`);
}

function randomCounters(count: number, below: Below): Memory<Action, number[]> {
  const input = Array.from({ length: count }, () => below(2) * below(6)), values = [...input];
  return {
    input,
    changed: () => values.some((value, i) => value !== input[i]),
    applies: ({ counter, operation }) =>
      operation === "INC" || (operation === "ZERO") === (values[counter] === 0),
    apply: ({ counter, operation }) => void (values[counter] += CHANGE[operation]),
    draw(beside) {
      const counter = beside?.counter ?? below(count), positive = values[counter] > 0;
      if (beside || below(2) === 0) return { counter, operation: positive ? "POSITIVE" : "ZERO" };
      return { counter, operation: positive && below(2) === 0 ? "DEC" : "INC" };
    },
    actionsToHalt: () => [],
  };
}

export const generator: ProgramGenerator<Machine> = {
  width: "counters",
  random(states, count, below) {
    const draw = (): Action => ({ counter: below(count), operation: OPERATIONS[below(4)] });
    const control = randomAutomaton(actions, states, draw, below);
    return { ...control, counters: numbered(count), samples: [] };
  },
  halting(states, count, below) {
    const [control, input] = grownAutomaton(
      actions,
      states,
      () => randomCounters(count, below),
      below,
    );
    return { ...control, counters: numbered(count), samples: [input] };
  },
  shrink: (machine) => shrink(machine, check),
};
