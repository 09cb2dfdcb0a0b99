import { counted, type Family, type RuleKind } from "../../kit/mod.ts";
import { machineFamily, type Rule, ruleKind } from "../shared/mod.ts";
import { numbered } from "./generator.ts";
import { type Action, actionsOf, type Machine, SUFFIXES } from "./machine.ts";

/** All machines of so many counters. Two are enough to compute anything. */
export function family(width = 2): Family<Machine, Rule<Action>> {
  const counters = numbered(width), { print } = actionsOf(counters);
  function* kinds(): Generator<RuleKind<Rule<Action>>> {
    for (const counter of counters.keys()) {
      for (const operation of Object.keys(SUFFIXES) as Action["operation"][]) {
        yield ruleKind(print({ counter, operation }), 0, () => ({ counter, operation }));
      }
    }
  }
  const name = `machines of ${counted(width, "counter")}`;
  return { ...machineFamily(name, kinds, { counters, samples: [] }), width };
}
