/** Evaluates expressions over domains, and learns from the outcome of tests. */
import { isPair, type Value } from "../../../kit/mod.ts";
import {
  BINARY,
  binary,
  type BinaryOperator,
  constant,
  type Expression,
  foldLogic,
  NIL,
  TRUE,
  UNARY,
  unary,
} from "../../mod.ts";
import {
  ANY,
  BOOLEAN,
  type Domain,
  FALSE,
  has,
  intersect,
  isSubset,
  NILS,
  NUMBER,
  NUMBERS,
  ofKinds,
  ofValue,
  ofValues,
  overlap,
  PAIR,
  single,
  truthOf,
  TRUTHY,
  unite,
  without,
} from "./domain.ts";
import type { Facts } from "./facts.ts";
import { expressionSize, identical } from "../expressions.ts";

/** What is known of an expression at some point. */
export interface Evaluation {
  /** The expression with that knowledge folded in. */
  readonly folded: Expression;
  /** Its values, where it does not fail. */
  readonly domain: Domain;
  /** Whether it may fail. */
  readonly fails: boolean;
}

type Outcome = Omit<Evaluation, "folded">;

const YES = ofValues(["true"]);

const total = (domain: Domain): Outcome => ({ domain, fails: false });

function outcomes(results: readonly (Value | undefined)[]): Outcome {
  return {
    domain: ofValues(results.filter((value) => value !== undefined)),
    fails: results.includes(undefined),
  };
}

function applyUnary(operator: keyof typeof UNARY, a: Domain): Outcome {
  if (a.only) return outcomes(a.only.map(UNARY[operator]));
  if (operator === "!") return total(truthOf(a) ? FALSE : BOOLEAN);
  return { domain: a.kinds & PAIR.kinds ? ANY : ofKinds(0), fails: !isSubset(a, PAIR) };
}

/** `same` tells whether the operands are known to be equal, or unequal. */
function applyBinary(operator: BinaryOperator, a: Domain, b: Domain, same?: boolean): Outcome {
  if (same && (operator === "=" || operator === "^")) {
    return total(operator === "=" ? YES : FALSE);
  }
  if (a.only && b.only && operator !== "." && operator !== "=") {
    const results: (Value | undefined)[] = [];
    for (const x of a.only) for (const y of b.only) results.push(BINARY[operator](x, y));
    return outcomes(results);
  }
  switch (operator) {
    case ".":
      return total(PAIR);
    case "=":
      if (same === false || !overlap(a, b)) return total(FALSE);
      return total(a.only?.length === 1 && b.only?.length === 1 ? YES : BOOLEAN);
    case "&&":
      return total(truthOf(a) === false ? FALSE : truthOf(a) ? b : unite(FALSE, b));
    case "||":
      return total(truthOf(a) ? a : unite(intersect(a, TRUTHY), b));
    case "^": {
      let domain = overlap(a, b) ? FALSE : ofKinds(0);
      if (a.kinds & NILS) domain = unite(domain, b);
      if (b.kinds & NILS) domain = unite(domain, a);
      return { domain, fails: a.kinds !== NILS && b.kinds !== NILS };
    }
    default: {
      const kinds = operator === "<" || operator === ">" ? NUMBERS | NILS : NUMBERS;
      const fails = !isSubset(a, NUMBER) || !isSubset(b, NUMBER) || (operator === "/" && has(b, 0));
      return { domain: ofKinds(a.kinds & b.kinds & NUMBERS ? kinds : 0), fails };
    }
  }
}

function sameness(a: Expression, b: Expression, facts: Facts): boolean | undefined {
  return identical(a, b) || facts.equality(a, b);
}

/** With `onlyTruth`, the folded expression may have another value of the same truth. */
export function evaluateAbstractly(e: Expression, facts: Facts, onlyTruth = false): Evaluation {
  if (e.kind === "constant") return { folded: e, domain: ofValue(e.value), fails: false };
  let folded: Expression = e;
  let domain: Domain, fails = false;
  if (e.kind === "variable") domain = facts.domain(e.name);
  else if (e.kind === "unary") {
    const a = evaluateAbstractly(e.operand, facts, e.operator === "!");
    ({ domain, fails } = applyUnary(e.operator, a.domain));
    fails ||= a.fails;
    const inner = a.folded;
    if (onlyTruth && e.operator === "!" && inner.kind === "unary" && inner.operator === "!") {
      folded = inner.operand;
    } else if (inner !== e.operand) folded = unary(e.operator, inner);
  } else {
    const logic = onlyTruth && (e.operator === "&&" || e.operator === "||");
    const a = evaluateAbstractly(e.left, facts, logic),
      b = evaluateAbstractly(e.right, facts, logic);
    const same = e.operator === "=" || e.operator === "^"
      ? sameness(e.left, e.right, facts)
      : undefined;
    ({ domain, fails } = applyBinary(e.operator, a.domain, b.domain, same));
    fails ||= a.fails || b.fails;
    if (logic) {
      folded = foldLogic(
        e.operator,
        a.folded,
        b.folded,
        (side) => (side === a.folded ? a : b).fails,
      );
    } else if (a.folded !== e.left || b.folded !== e.right) {
      folded = binary(e.operator, a.folded, b.folded);
    }
    if (folded.kind === "binary" && folded.left === e.left && folded.right === e.right) folded = e;
  }
  const tested = e.kind === "variable" ? undefined : facts.truth(e);
  if (tested !== undefined) [domain, fails] = [intersect(domain, tested ? TRUTHY : FALSE), false];
  const value = single(domain);
  if (fails || domain.kinds === 0) return { folded, domain, fails };
  if (onlyTruth && truthOf(domain) !== undefined) folded = truthOf(domain) ? TRUE : NIL;
  // A pair could be long, and would be printed at each use.
  else if (value !== undefined && !isPair(value)) folded = constant(value);
  return { folded, domain, fails };
}

function narrow(e: Expression, domain: Domain, facts: Facts): void {
  if (e.kind === "variable") facts.narrow(e.name, domain);
}

/** Learns what follows from an expression's not having failed. */
export function assumeEvaluated(e: Expression, facts: Facts): void {
  if (e.kind === "unary") {
    if (e.operator !== "!") narrow(e.operand, PAIR, facts);
    assumeEvaluated(e.operand, facts);
  } else if (e.kind === "binary") {
    for (const operand of [e.left, e.right]) {
      if ("+-*/<>".includes(e.operator)) narrow(operand, NUMBER, facts);
      assumeEvaluated(operand, facts);
    }
  }
}

/** Learns that a test was evaluated, with this outcome. Returns whether that was known already. */
export function assume(
  test: Expression,
  truth: boolean,
  facts: Facts,
  { domain, fails }: Outcome = evaluateAbstractly(test, facts),
): boolean {
  if (domain.kinds === 0 || truthOf(domain) === !truth) facts.impossible = true;
  assumeEvaluated(test, facts);
  learn(test, truth, facts);
  return !fails && truthOf(domain) === truth;
}

function learn(e: Expression, truth: boolean, facts: Facts): void {
  if (e.kind === "constant") return;
  if (e.kind === "variable") return facts.narrow(e.name, truth ? TRUTHY : FALSE);
  if (e.operator === "!") return learn(e.operand, !truth, facts);
  if (e.kind === "binary" && e.operator === "=") {
    for (const [side, other] of [[e.left, e.right], [e.right, e.left]]) {
      if (side.kind !== "variable") continue;
      const { domain } = evaluateAbstractly(other, facts), value = single(domain);
      if (truth) facts.narrow(side.name, domain);
      else if (value !== undefined) {
        facts.narrow(side.name, without(facts.domain(side.name), value));
      }
      if (other.kind === "constant") return;
    }
  } else if (e.kind === "binary" && (e.operator === "&&" || e.operator === "||")) {
    if (truth === (e.operator === "&&")) {
      learn(e.left, truth, facts);
      return learn(e.right, truth, facts);
    }
    // If one side cannot have caused the outcome, the other did. Trying the smaller side first
    // keeps a long chain of `&&` linear.
    const [small, large] = expressionSize(e.left) <= expressionSize(e.right)
      ? [e.left, e.right]
      : [e.right, e.left];
    const isAgainst = (side: Expression): boolean =>
      truthOf(evaluateAbstractly(side, facts).domain) === !truth;
    if (isAgainst(small)) learn(large, truth, facts);
    else if (isAgainst(large)) learn(small, truth, facts);
  }
  facts.remember(e, truth);
}
