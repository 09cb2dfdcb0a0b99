import type { Fault } from "../../kit/mod.ts";
import { isOneSymbol, lineOf, MOST_FAULTS } from "../shared/mod.ts";
import { isExact, type Machine, matches, type Reading, type Rule } from "./machine.ts";

function overlap(a: Reading, b: Reading): boolean {
  if (!a || !b || (a.not && b.not)) return true;
  return a.not ? matches(a, b.symbol) : matches(b, a.symbol);
}

/** Each rule that could apply together with an earlier one of its state, and that one. */
export function* clashes(rules: readonly Rule[]): Generator<[rule: Rule, earlier: Rule]> {
  for (const own of Map.groupBy(rules, ({ from }) => from).values()) {
    if (own.length === 1) continue;
    // Two rules without wildcards clash only if they read the same, so a table finds those.
    const exact = new Map<string, Rule>(), wild: Rule[] = [];
    for (const rule of own) {
      const key = isExact(rule) && `${rule.read.map((reading) => reading!.symbol)}`;
      const meets = (other: Rule): boolean =>
        other.read.every((reading, i) => overlap(reading, rule.read[i]));
      const clash = wild.find(meets) ?? (key ? exact.get(key) : exact.values().find(meets));
      if (clash) yield [rule, clash];
      else if (key) exact.set(key, rule);
      else wild.push(rule);
    }
  }
}

export function nondeterminism([rule, earlier]: [Rule, Rule]): Fault {
  return {
    message: `nondeterminism is not supported: in the state ${rule.from ?? "*"}, this rule and ` +
      `an earlier one${lineOf(earlier)} can both apply`,
    at: rule.at,
  };
}

function faultOf({ tapes, halting }: Machine, rule: Rule): string | undefined {
  const { from, read, write, move, to } = rule;
  const symbols = [...read.map((reading) => reading && reading.symbol), ...write];
  if ([from, to].some((state) => state !== null && typeof state !== "string")) {
    return "a state of this rule is no name";
  }
  if ([read, write, move].some(({ length }) => length !== tapes)) {
    return "this rule does not read, write and move once for each tape";
  }
  if (symbols.some((symbol) => symbol !== null && !isOneSymbol(symbol))) {
    return "a symbol of this rule is not one character";
  }
  if (!move.every((own) => [-1, 0, 1].includes(own))) return "a move is not -1, 0 or 1";
  if (from !== null && halting.has(from)) return `this rule leaves the halting state ${from}`;
}

/** Why a machine is not well formed. What the readers return always is. */
export function check(machine: Machine): Fault[] {
  const { tapes, blank, start, input, head, rules, at } = machine;
  if (!(tapes >= 1 && isOneSymbol(blank) && typeof start === "string")) {
    return [{ message: "the machine needs a tape, a start state and a one-character blank", at }];
  }
  if (!(head >= 0 && head <= input.length)) {
    return [{ message: "the head starts outside the input", at }];
  }
  const faults = rules.flatMap((rule) => {
    const message = faultOf(machine, rule);
    return message ? { message, at: rule.at } : [];
  });
  if (faults.length > 0) return faults;
  // An exact rule goes before a wildcard, so only rules of one kind can clash.
  return [...Map.groupBy(rules, isExact).values()]
    .flatMap((own) => clashes(own).take(MOST_FAULTS).map(nondeterminism).toArray());
}
