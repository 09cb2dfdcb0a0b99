/** Random machines that halt: each is grown along a run, and gets a rule wherever it lacks one. */
import type { Below } from "../../kit/mod.ts";
import { type Actions, type Automaton, invertRule, type Rule } from "./automaton.ts";
import { Exits } from "./determinism.ts";
import { checkStates, shuffled } from "./random.ts";

/** The tapes or counters of a run in progress. */
export interface Memory<A, Input> {
  /** What they held at the start. */
  readonly input: Input;
  /** Whether they hold something else now. */
  changed(): boolean;
  applies(action: A): boolean;
  apply(action: A): void;
  /** A random action that applies now. If a state has the action `beside`, it can have both. */
  draw(beside?: A): A;
  /** The actions that lead from here to where a run may halt. */
  actionsToHalt(): A[];
}

/** Steps after which a run is taken to be endless, and tries after which any halting machine will do. */
const MOST_STEPS = 300, TRIES = 30;
/** The states that a loop may go back over. */
const RECENT = 8;

/** A machine of up to `size` states that halts on the memory's input, if the run goes well. */
function growOnce<A>(
  actions: Actions<A>,
  size: number,
  memory: Memory<A, unknown>,
  below: Below,
): { final: number; rules: Rule<A>[]; loops: boolean } | undefined {
  const rules: Rule<A>[] = [], leaving: Rule<A>[][] = [], entering = new Exits(actions);
  let state = 1, states = 1, steps = 0;
  const take = ({ action, to }: Rule<A>): void => {
    memory.apply(action);
    state = to as number;
    steps++;
  };
  /** Adds a rule and follows it. With `back`, it makes a loop if some recent state can take it. */
  const extend = (action: A, back = false): void => {
    const ruleTo = (to: number): Rule<A> => ({ from: state, action, to, at: undefined });
    const recent = Array.from(
      { length: back ? Math.min(states - 1, RECENT) : 0 },
      (_, i) => ruleTo(states - i),
    )
      .filter((rule) => !entering.clash(invertRule(actions, rule)));
    const rule = recent.length > 0 ? recent[below(recent.length)] : ruleTo(++states);
    entering.add(invertRule(actions, rule));
    (leaving[state] ??= []).push(rule);
    rules.push(rule);
    take(rule);
  };
  while (steps < MOST_STEPS + size) {
    const own = leaving[state] ?? [], known = own.find(({ action }) => memory.applies(action));
    if (known) take(known);
    // A rule that tests nothing, such as counting down from 0, allows no second rule in its state.
    else if (own.length > 0 && actions.subject(own[0].action) < 0) return undefined;
    else if (states + memory.actionsToHalt().length + 2 < size) {
      extend(memory.draw(own[0]?.action), below(3) > 0);
    } else {
      const needsOne = own.length > 0 || memory.actionsToHalt().length === 0;
      if (needsOne) extend(memory.draw(own[0]?.action));
      for (const action of memory.actionsToHalt()) extend(action);
      return states <= size ? { final: states, rules, loops: steps > rules.length } : undefined;
    }
  }
}

/**
 * A well-formed machine of up to `most` states, with its rules shuffled, and an input on which it
 * halts. Where its size allows, it changes that input and goes round a loop.
 */
export function grownAutomaton<A, Input>(
  actions: Actions<A>,
  most: number,
  start: () => Memory<A, Input>,
  below: Below,
): [machine: Automaton<A>, input: Input] {
  checkStates(most);
  let best: [Automaton<A>, Input] | undefined, bestScore = -1;
  for (let tries = 0; bestScore < 3 && (tries < TRIES || !best); tries++) {
    const memory = start(), grown = growOnce(actions, 2 + below(most - 1), memory, below);
    const score = grown ? 2 * +memory.changed() + +grown.loops : -1;
    if (!grown || score <= bestScore) continue;
    best = [{ start: 1, final: grown.final, rules: shuffled(grown.rules, below) }, memory.input];
    bestScore = score;
  }
  return best!;
}
