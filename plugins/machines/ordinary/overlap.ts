import { type Fault, locate, VolteError } from "../../kit/mod.ts";
import { matches, type Reading, type Rule } from "./machine.ts";

function overlap(a: Reading, b: Reading): boolean {
  if (!a || !b || (a.not && b.not)) return true;
  return a.not ? matches(a, b.symbol) : matches(b, a.symbol);
}

/** Refuses rules of which two could apply at once. */
export function refuseNondeterminism(rules: readonly Rule[]): void {
  const faults: Fault[] = [];
  for (const [state, own] of Map.groupBy(rules, ({ from }) => from)) {
    // Rules without wildcards meet only their like, so a table finds those.
    const exact = new Map<string, Rule>(), wild: Rule[] = [];
    for (const rule of own) {
      const key = rule.read.every((r) => r && !r.not) &&
        JSON.stringify(rule.read.map((r) => r!.symbol));
      const meets = (other: Rule): boolean =>
        other.read.every((reading, i) => overlap(reading, rule.read[i]));
      const rival = wild.find(meets) ?? (key ? exact.get(key) : exact.values().find(meets));
      if (rival) {
        faults.push({
          message:
            `nondeterminism is not supported: in the state ${state}, this rule and the one at line ${
              locate(rival.at).line
            } can both apply`,
          at: rule.at,
        });
      } else if (key) exact.set(key, rule);
      else wild.push(rule);
    }
  }
  if (faults.length > 0) throw new VolteError(faults);
}
