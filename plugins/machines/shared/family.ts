/** What machines tell a prover. */
import type { Family, RuleKind } from "../../kit/mod.ts";
import type { Automaton, Rule } from "./automaton.ts";
import type { Name } from "./names.ts";

/** The rules between any two states whose action `make` builds from so many symbols. */
export function ruleKind<A>(
  name: string,
  symbols: number,
  make: (symbols: Name[]) => A,
): RuleKind<Rule<A>> {
  return {
    name,
    names: 2 + symbols,
    // No rule leaves the final state, or enters the start state.
    apart: [[0, 1], [1, 0]],
    rule(names) {
      const [from, to, ...rest] = names as Name[];
      return { from, action: make(rest), to };
    },
  };
}

/** The machines that have these kinds of rule, and `rest` besides their control. */
export function machineFamily<A, Rest>(
  name: string,
  kinds: () => Iterable<RuleKind<Rule<A>>>,
  rest: Rest,
): Family<Automaton<A> & Rest, Rule<A>> {
  return {
    name,
    ends: 2,
    kinds,
    program: ([start, final], rules) => ({
      ...rest,
      start: start as Name,
      final: final as Name,
      rules,
    }),
  };
}
