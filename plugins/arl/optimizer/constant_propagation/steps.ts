/** Follows facts through a block's steps, and drops the steps that change nothing. */
import { isPair } from "../../../kit/mod.ts";
import {
  assertion,
  binary,
  halves,
  invertStep,
  mentions,
  partsOf,
  type Pattern,
  type Step,
  update,
  variablesOf,
} from "../../mod.ts";
import {
  ANY,
  type Domain,
  FALSE,
  intersect,
  isSubset,
  NUMBER,
  ofValues,
  PAIR,
  single,
} from "./domain.ts";
import { assume, assumeEvaluated, evaluateAbstractly } from "./evaluate.ts";
import type { Facts } from "./facts.ts";
import { exactly, singleton } from "../expressions.ts";

/** How far back a step looks for one that it undoes. Without a bound, a long block is quadratic. */
const REACH = 16;

interface Kept {
  readonly step: Step;
  /** Whether it is known not to fail. */
  readonly safe: boolean;
}

function replace(step: Step & { kind: "replace" }, facts: Facts): Kept | undefined {
  if (exactly.expressions(step.left, step.right)) return undefined;
  const parts = halves(step.left, step.right).map(([left, right]) =>
    [left, evaluateAbstractly(right, facts).domain] as const
  );
  for (const name of variablesOf(step.right)) facts.assign(name, FALSE);
  let safe = true;
  const require = (domain: Domain, needed: Domain): void => {
    safe &&= isSubset(domain, needed);
    if (intersect(domain, needed).kinds === 0) facts.impossible = true;
  };
  const match = (pattern: Pattern, domain: Domain): void => {
    if (pattern.kind === "constant") return require(domain, ofValues([pattern.value]));
    if (pattern.kind === "variable") {
      require(facts.domain(pattern.name), FALSE);
      return facts.assign(pattern.name, domain);
    }
    require(domain, PAIR);
    const pairs = domain.only?.filter(isPair);
    match(pattern.left, pairs ? ofValues(pairs.map(({ hd }) => hd)) : ANY);
    match(pattern.right, pairs ? ofValues(pairs.map(({ tl }) => tl)) : ANY);
  };
  for (const [left, domain] of parts) match(left, domain);
  return { step, safe };
}

/** Changes `facts` to those after the step. Returns what remains of the step, if anything. */
function perform(step: Step, facts: Facts): Kept | undefined {
  if (step.kind === "skip") return undefined;
  if (step.kind === "replace") return replace(step, facts);
  const { at, origin } = step;
  if (step.kind === "assert") {
    const known = evaluateAbstractly(step.test, facts, true), { folded } = known;
    assume(step.test, true, facts, known);
    return folded.kind === "constant"
      ? undefined
      : { step: folded === step.test ? step : assertion(folded, at, origin), safe: false };
  }
  const { target, operator } = step;
  const before = facts.domain(target.name);
  const operand = evaluateAbstractly(step.value, facts);
  const whole = binary(operator, target, step.value);
  const { domain, fails } = evaluateAbstractly(whole, facts);
  const neutral = operator === "^"
    ? single(operand.domain) === null
    : single(operand.domain) === 0 && isSubset(before, NUMBER);
  if (neutral && !fails) return undefined;
  assumeEvaluated(whole, facts);
  facts.assign(target.name, domain);
  if (operator === "^" && isSubset(before, FALSE) && step.value.kind !== "constant") {
    facts.remember(binary("=", target, step.value), true);
  }
  return {
    step: operand.folded === step.value
      ? step
      : update(target, operator, operand.folded, at, origin),
    safe: !fails,
  };
}

function disturbs(writer: Step, reader: Step): boolean {
  if (writer.kind !== "update" && writer.kind !== "replace") return false;
  const names = writer.kind === "update"
    ? singleton(writer.target.name)
    : new Set(variablesOf(writer.left, writer.right));
  return partsOf(reader).some((part) => mentions(part, names));
}

function independent(a: Step, b: Step): boolean {
  return !disturbs(a, b) && !disturbs(b, a);
}

/** Changes `facts` to those after the steps, and returns the steps that are still needed. */
export function simplifySteps(steps: readonly Step[], facts: Facts): Step[] {
  const kept: Kept[] = [];
  for (const original of steps) {
    const result = perform(original, facts);
    if (facts.impossible) break;
    if (!result) continue;
    const inverse = invertStep(result.step);
    let i = kept.length - 1;
    while (i >= 0 && kept.length - i < REACH && independent(kept[i].step, inverse)) i--;
    if (kept[i]?.safe && exactly.steps(kept[i].step, inverse)) kept.splice(i, 1);
    else kept.push(result);
  }
  return kept.map(({ step }) => step);
}
