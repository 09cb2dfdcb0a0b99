import { type Below, VolteError } from "../../kit/mod.ts";
import { type Actions, type Automaton, invertRule, renumbered, type Rule } from "./automaton.ts";
import { Exits } from "./determinism.ts";

/** Refuses a size that no machine has. */
export function checkStates(states: number): void {
  if (states < 2) throw new VolteError({ message: "a machine has at least 2 states" });
}

export function shuffled<T>(items: T[], below: Below): T[] {
  for (let i = items.length - 1; i > 0; i--) {
    const j = below(i + 1);
    [items[i], items[j]] = [items[j], items[i]];
  }
  return items;
}

/**
 * A well-formed machine of 2 to `most` states, with its rules shuffled. A path through every state
 * comes first, so that no rule is idle; then random rules are added where they clash with none.
 */
export function randomAutomaton<A>(
  actions: Actions<A>,
  most: number,
  draw: () => A,
  below: Below,
): Automaton<A> {
  checkStates(most);
  const final = 2 + below(most - 1);
  const rules: Rule<A>[] = [];
  const leaving = new Exits(actions), entering = new Exits(actions);
  const offer = (from: number, to: number): void => {
    const rule = { from, action: draw(), to, at: undefined }, inverse = invertRule(actions, rule);
    if (leaving.clash(rule) || entering.clash(inverse)) return;
    leaving.add(rule);
    entering.add(inverse);
    rules.push(rule);
  };
  for (let state = 1; state < final; state++) offer(state, state + 1);
  for (let tries = below(6 * final); tries > 0; tries--) {
    offer(1 + below(final - 1), 2 + below(final - 1));
  }
  return { start: 1, final, rules: shuffled(rules, below) };
}

/** The well-formed machines with one rule less: dropped, or dropped with its two states made one. */
export function* shrink<M extends Automaton<unknown>>(
  machine: M,
  check: (machine: M) => readonly unknown[],
): Generator<M> {
  for (const merge of [false, true]) {
    for (const [i, { from, to }] of machine.rules.entries()) {
      const state = (name: M["start"]): M["start"] => merge && name === to ? from : name;
      const rules = machine.rules.toSpliced(i, 1).map((rule) => ({
        ...rule,
        from: state(rule.from),
        to: state(rule.to),
      }));
      const smaller = {
        ...machine,
        start: state(machine.start),
        final: state(machine.final),
        rules,
      };
      if (smaller.start !== smaller.final && check(smaller).length === 0) yield renumbered(smaller);
    }
  }
}
