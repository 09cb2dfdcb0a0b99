/** At most one rule may apply in a state, forwards and backwards. */
import { defaultLimits, type Fault, type Limits, Watch } from "../../kit/mod.ts";
import {
  type Actions,
  type Automaton,
  invertRule,
  lineOf,
  MOST_FAULTS,
  printRule,
  type Rule,
} from "./automaton.ts";
import { isName, type Name, printName } from "./names.ts";

/** The rules that leave each state, by what they expect. */
export class Exits<A> {
  readonly #first = new Map<Name, Rule<A>>();
  /** Only for the states that more than one rule leaves. */
  readonly #others = new Map<Name, Map<Name, Rule<A>>>();

  constructor(readonly actions: Actions<A>) {}

  /** A rule that could apply together with this one. */
  clash({ from, action }: Rule<A>): Rule<A> | undefined {
    const first = this.#first.get(from), subject = this.actions.subject(action);
    if (!first || subject < 0 || subject !== this.actions.subject(first.action)) return first;
    return this.find(from, this.actions.expects(action));
  }

  add(rule: Rule<A>): void {
    if (this.#first.getOrInsert(rule.from, rule) === rule) return;
    const others = this.#others.getOrInsertComputed(rule.from, () => new Map());
    others.set(this.actions.expects(rule.action), rule);
  }

  /** The rule that applies in a state, given the key of what it finds. */
  find(state: Name, found: Name): Rule<A> | undefined {
    const first = this.#first.get(state);
    if (
      !first || this.actions.subject(first.action) < 0 ||
      this.actions.expects(first.action) === found
    ) return first;
    return this.#others.get(state)?.get(found);
  }
}

/** Why a machine is not deterministic forwards and backwards. `hints` explain the two cases. */
export function checkDeterminism<A>(
  actions: Actions<A>,
  { start, final, rules, at }: Automaton<A>,
  hints: { leave: string; enter: string },
  limits: Limits = defaultLimits,
): Fault[] {
  if (![start, final].every(isName) || !rules.every(({ from, to }) => isName(from) && isName(to))) {
    return [{ message: "a state is missing, or is no name", at }];
  }
  const faults: Fault[] = [];
  if (rules.length === 0) faults.push({ message: "the machine has no rule", at });
  const sides = { leave: new Exits(actions), enter: new Exits(actions) };
  const watch = new Watch(limits);
  for (const [i, rule] of rules.entries()) {
    if (i % 1024 === 1023) watch.check(rule.at);
    if (faults.length >= MOST_FAULTS) break;
    const cited = (): string => `the rule ${printRule(actions, rule)}`;
    if (rule.to === start) {
      faults.push({ message: `${cited()} enters the start state`, at: rule.at });
    }
    if (rule.from === final) {
      faults.push({ message: `${cited()} leaves the final state`, at: rule.at });
    }
    for (const side of ["leave", "enter"] as const) {
      // Backward determinism is the inverse machine's forward determinism.
      const turn = (r: Rule<A>): Rule<A> => side === "leave" ? r : invertRule(actions, r);
      const own = turn(rule), clash = sides[side].clash(own);
      if (!clash) {
        sides[side].add(own);
        continue;
      }
      const way = side === "leave" ? "forward" : "backward",
        other = printRule(actions, turn(clash)) + lineOf(clash);
      faults.push({
        message: `not ${way} deterministic: ${cited()} clashes with ${other}, ` +
          `as both ${side} the state ${printName(own.from)}`,
        at: rule.at,
        hint: hints[side],
      });
    }
  }
  return faults;
}
