import type { Fault, Limits } from "../../kit/mod.ts";
import { type Actions, type Automaton, checkDeterminism } from "../shared/mod.ts";

/** A test of one counter, or a change of it by 1. */
export interface Action {
  /** An index into the machine's counters. */
  readonly counter: number;
  readonly operation: "ZERO" | "POSITIVE" | "INC" | "DEC";
}

/** A reversible counter machine. Every counter is an input and an output. */
export interface Machine extends Automaton<Action> {
  readonly counters: readonly string[];
  /** Inputs that come with the machine, one number a counter. */
  readonly samples: readonly (readonly number[])[];
}

export const SUFFIXES = { ZERO: "=0", POSITIVE: ">0", INC: "+", DEC: "-" } as const;
export const CHANGE = { ZERO: 0, POSITIVE: 0, INC: 1, DEC: -1 } as const;
const INVERSE = { ZERO: "ZERO", POSITIVE: "POSITIVE", INC: "DEC", DEC: "INC" } as const;

/** The actions, printed with these names for the counters, or else as C1, C2, …. */
export function actionsOf(counters: readonly string[] = []): Actions<Action> {
  return {
    invert: ({ counter, operation }) => ({ counter, operation: INVERSE[operation] }),
    print: ({ counter, operation }) =>
      `${counters[counter] ?? `C${counter + 1}`}${SUFFIXES[operation]}`,
    subject: ({ counter, operation }) => operation === "INC" || operation === "DEC" ? -1 : counter,
    expects: ({ operation }) => operation,
  };
}

export function check(machine: Machine, limits?: Limits): Fault[] {
  const strays = machine.rules.filter(({ action }) => !(action.counter in machine.counters));
  const ways = "by one rule that counts, or by the two tests of one counter.";
  return [
    ...strays.map(({ at }) => ({ message: "this rule's counter does not exist", at })),
    ...checkDeterminism(actionsOf(machine.counters), machine, {
      leave: `A state is left ${ways}`,
      enter: `A state is entered ${ways}`,
    }, limits),
  ];
}
