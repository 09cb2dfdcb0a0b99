/** The steps that a machine's rules stand for, and whether they lose information. */
import { defaultLimits, type Fault, type Limits, VolteError, Watch } from "../../kit/mod.ts";
import { lineOf, MOST_FAULTS } from "../shared/mod.ts";
import {
  alphabetOf,
  isExact,
  type Machine,
  matches,
  printStep,
  type Rule,
  statesOf,
  type Step,
  stepOf,
  transitions,
} from "./machine.ts";

/** Cases that wildcards may stand for, or rules of an embedding. */
export const MOST_RULES = 1e6;

/** Stands for every symbol that the file does not name, since a wildcard matches those too. */
export const OTHER = "any other";

export function tooMany(): VolteError {
  return new VolteError({
    message:
      "with a rule for each combination of symbols, the machine passes the limit of 1,000,000 rules",
  }, "limit");
}

/** Every way to take one symbol from each list. */
export function tuplesOf<T>(lists: readonly (readonly T[])[]): T[][] {
  if (lists.reduce((count, symbols) => count * symbols.length, 1) > MOST_RULES) throw tooMany();
  return lists.reduce<T[][]>(
    (rows, symbols) => rows.flatMap((row) => symbols.map((symbol) => [...row, symbol])),
    [[]],
  );
}

/** Every step that the rules stand for, with wildcards ranging over the alphabet. */
export function* stepsOf(
  machine: Machine,
  alphabet: readonly string[],
  limits: Limits = defaultLimits,
): Generator<Step> {
  const watch = new Watch(limits);
  let next, states, count = 0, cases = 0;
  for (const rule of machine.rules) {
    if (++count % 1024 === 0) watch.check(rule.at);
    if (rule.from !== null && isExact(rule)) {
      yield stepOf(rule, rule.from, rule.read.map((reading) => reading!.symbol));
      continue;
    }
    next ??= transitions(machine);
    const reads = tuplesOf(
      rule.read.map((r) => r && !r.not ? [r.symbol] : alphabet.filter((s) => matches(r, s))),
    );
    for (const state of rule.from === null ? states ??= statesOf(machine) : [rule.from]) {
      for (const read of reads) {
        if (++cases > 10 * MOST_RULES) throw tooMany();
        if (cases % 1024 === 0) watch.check(rule.at);
        const step = next(state, read);
        if (step?.rule === rule) yield step;
      }
    }
  }
}

/** The machine without the rules and halting states that no path from its start state leads to. */
export function reachable(machine: Machine): Machine {
  const exits = Map.groupBy(machine.rules, ({ from }) => from), anyState = exits.get(null) ?? [];
  const next = anyState.length > 0 ? transitions(machine) : undefined;
  const states = new Set([machine.start]), used = new Set<Rule>();
  for (const state of states) {
    for (const { to } of exits.get(state) ?? []) states.add(to ?? state);
    for (const rule of anyState) {
      const step = next!(state, rule.read.map((reading) => reading?.symbol ?? OTHER));
      if (step?.rule !== rule) continue;
      used.add(rule);
      states.add(step.to);
    }
  }
  return {
    ...machine,
    rules: machine.rules.filter((rule) =>
      rule.from === null ? used.has(rule) : states.has(rule.from)
    ),
    halting: machine.halting.intersection(states),
  };
}

/** A machine is reversible if all steps into one state move alike and write different symbols. */
export function losses(machine: Machine, limits?: Limits): Fault[] {
  const faults = new Map<Rule, Fault>();
  const first = new Map<string, Step>(), later = new Map<string, Step>();
  for (const step of stepsOf(reachable(machine), alphabetOf(machine, [OTHER]), limits)) {
    const { rule, read, write, move, to } = step;
    const lead = first.getOrInsert(to, step);
    const movesAlike = move.every((own, i) => own === lead.move[i]);
    const clash = !movesAlike || write.every((own, i) => own === lead.write[i])
      ? lead
      : later.getOrInsert(`${write} ${to}`, step);
    const forgets = read.some((symbol, i) => symbol === OTHER && write[i] !== OTHER);
    if (faults.has(rule) || (clash === step && !forgets)) continue;
    const cause = clash === step
      ? `${printStep(step)} writes the same for many symbols`
      : `${printStep(step)} and ${printStep(clash)}${lineOf(clash.rule)} both enter the state ` +
        `${to}, and ${movesAlike ? "write the same" : "move differently"}`;
    faults.set(rule, { message: `information is lost: ${cause}`, at: rule.at });
    if (faults.size >= MOST_FAULTS) break;
  }
  return [...faults.values()];
}

/** Where a machine is meant to halt: in its halting states or, if it enters none, without a rule. */
export function stopsOf(
  machine: Machine,
  alphabet: readonly string[],
): { state: string; symbol: string }[] {
  const states = statesOf(machine), named = states.filter((state) => machine.halting.has(state));
  const next = transitions(machine);
  return (named.length > 0 || !machine.haltsWithoutRule ? named : states).flatMap((state) =>
    alphabet.filter((symbol) => !next(state, [symbol])).map((symbol) => ({ state, symbol }))
  );
}
