/** What the interpreters of all machines share: a machine is its two end states and a list of rules. */
import { parse, type Program } from "../../arl/mod.ts";
import {
  defaultLimits,
  grouped,
  type Interpreter,
  list,
  type Source,
  type Value,
  VolteError,
} from "../../kit/mod.ts";
import type { Automaton, Rule } from "./automaton.ts";
import { describer, type Wording } from "./describe.ts";
import { repeatFor, type Repetition } from "./repeat.ts";

/** How an interpreter takes its kind of machine. */
export interface Encoding<M, A> extends Wording<A> {
  /** Its variables for the start state, the final state and the rules. */
  readonly names: readonly string[];
  rule(rule: Rule<A>, machine: M): Value;
}

export const USUAL_NAMES: readonly string[] = ["Start", "Final", "Rules"];

/** An action is a tuple that nests once for each tape, and must stay within the limit on nesting. */
const MOST_TAPES = 900;

/** The parts nested to the right, so that a tuple of one is that part itself. */
export function tuple(parts: readonly Value[]): Value {
  return parts.length === 1 ? parts[0] : list(parts.slice(0, -1), parts.at(-1));
}

/** A rule as `(from . (action . to))`. */
export function triple({ from, to }: Rule<unknown>, action: Value): Value {
  return { hd: from, tl: { hd: action, tl: to } };
}

/** The interpreter in `source`, which is written for one tape or counter, for any number of them. */
export function repeating(source: Source, repetition: Repetition): (count: number) => Program {
  const single = parse(source, defaultLimits), programs: Program[] = [];
  return (count) => {
    if (count <= MOST_TAPES) return programs[count] ??= repeatFor(single, count, repetition);
    const message = `the machine has ${grouped(count)} tapes or counters, ` +
      `but the interpreter takes at most ${grouped(MOST_TAPES)}`;
    throw new VolteError({ message }, "limit");
  };
}

export function machineInterpreter<A, M extends Automaton<A>>(
  programFor: (machine: M) => Program,
  encoding: Encoding<M, A>,
): Interpreter<M, Program> {
  const [start, final, rules] = encoding.names;
  const valuesOf = (machine: M): Value[] => machine.rules.map((r) => encoding.rule(r, machine));
  const describerOf = (machine: M): ReturnType<typeof describer> =>
    describer(machine, valuesOf(machine), [start, final], encoding);
  const describers = new WeakMap<M, ReturnType<typeof describer>>();
  return {
    programFor,
    ruleList: rules,
    encode: (machine) =>
      new Map<string, Value>().set(start, machine.start).set(final, machine.final)
        .set(rules, list(valuesOf(machine))),
    describe: (origin, backward) =>
      describers.getOrInsertComputed(origin.program, describerOf)(origin, backward),
  };
}
