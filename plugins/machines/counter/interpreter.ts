import type { Program } from "../../arl/mod.ts";
import { counted, type Interpreter, type Source } from "../../kit/mod.ts";
import {
  declares,
  type Encoding,
  machineInterpreter,
  misdeclared,
  repeating,
  triple,
  tuple,
  USUAL_NAMES,
} from "../shared/mod.ts";
import { type Action, actionsOf, type Machine } from "./machine.ts";

/** How an interpreter takes a counter machine. */
export const encoding: Encoding<Machine, Action> = {
  actions: actionsOf(),
  names: USUAL_NAMES,
  rule: (rule, { counters }) =>
    triple(
      rule,
      tuple(counters.map((_, i) => i === rule.action.counter ? rule.action.operation : "KEEP")),
    ),
  word: ({ counter, operation }) => `C${counter + 1}_${operation.toLowerCase()}`,
};

/** The interpreter's variables for so many counters. */
function variablesFor(count: number): string[] {
  return Array.from({ length: count }, (_, i) => count === 1 ? "C" : `C${i + 1}`);
}

function interpreterOf(programFor: (counters: number) => Program): Interpreter<Machine, Program> {
  return {
    ...machineInterpreter(({ counters }) => programFor(counters.length), encoding),
    encodeInput: ({ counters }, input) =>
      new Map(variablesFor(counters.length).map((name, i) => [name, input.get(counters[i])!])),
  };
}

/** Volte's own, for any number of counters. */
export function interpreter(source: Source): Interpreter<Machine, Program> {
  return interpreterOf(repeating(source, {
    variables: ["C", "Action"],
    name: (variable, i) => `${variable}${i}`,
    regions: { count: "up" },
  }));
}

/** One that a user wrote, for the number of counters that it declares. */
export function fileInterpreter(program: Program): Interpreter<Machine, Program> {
  return interpreterOf((count) => {
    const names = [...USUAL_NAMES, ...variablesFor(count)];
    if (declares(program, names)) return program;
    throw misdeclared(program, `does not fit a machine of ${counted(count, "counter")}`, [names]);
  });
}
