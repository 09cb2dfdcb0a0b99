/** Whether an ordinary machine loses information, and its rule-by-rule translation if it does not. */
import { type Fault, locate, type Store, VolteError } from "../../kit/mod.ts";
import * as rtm from "../rtm/mod.ts";
import { type Name, nameOf, type Rule, tapeIn, withoutEnd } from "../shared/mod.ts";
import {
  alphabetOf,
  haltsIn,
  type Machine,
  matches,
  printStep,
  statesOf,
  type Step,
  transitions,
} from "./machine.ts";

/** Cases that wildcards may stand for, or rules of an embedding. */
export const MOST_RULES = 1e6;

/** Stands for every symbol that the file does not name, since a wildcard matches those too. */
const OTHER = "any other";

export function tooMany(): VolteError {
  return new VolteError({
    message:
      "with a rule for each combination of symbols, the machine passes the limit of 1,000,000 rules",
  }, "limit");
}

/** Every way to take one symbol from each list. */
export function combinations<T>(lists: readonly (readonly T[])[]): T[][] {
  if (lists.reduce((count, symbols) => count * symbols.length, 1) > MOST_RULES) throw tooMany();
  return lists.reduce<T[][]>(
    (rows, symbols) => rows.flatMap((row) => symbols.map((symbol) => [...row, symbol])),
    [[]],
  );
}

export function rtmMove(move: number): rtm.Move {
  return move < 0 ? "LEFT" : move > 0 ? "RIGHT" : "STAY";
}

/** Gives each key a state of its own, named as wished unless that name is taken. */
export function stateNamer(): (key: string, wish: string) => Name {
  const names = new Map<string, Name>(), taken = new Set<string>();
  return (key, wish) => {
    if (!names.has(key)) {
      while (taken.has(wish)) wish += "'";
      taken.add(wish);
      names.set(key, nameOf(wish));
    }
    return names.get(key)!;
  };
}

/** Every step that the rules stand for, with wildcards ranging over the alphabet. */
export function stepsOf(machine: Machine, alphabet: readonly string[]): Step[] {
  const next = transitions(machine), states = statesOf(machine), steps: Step[] = [];
  for (const rule of machine.rules) {
    const reads = combinations(
      rule.read.map((r) =>
        r && !r.not ? [r.symbol] : alphabet.filter((symbol) => matches(r, symbol))
      ),
    );
    for (const state of rule.from === null ? states : [rule.from]) {
      for (const read of reads) {
        const step = next(state, read);
        if (step?.rule === rule && steps.push(step) > MOST_RULES) throw tooMany();
      }
    }
  }
  return steps;
}

/** A machine is reversible if all steps into one state move alike and write different symbols. */
export function losses(machine: Machine): Fault[] {
  const faults = new Map<Step["rule"], Fault>();
  for (
    const [state, steps] of Map.groupBy(
      stepsOf(machine, [...alphabetOf(machine), OTHER]),
      ({ to }) => to,
    )
  ) {
    const written = new Map<string, Step>();
    for (const step of steps) {
      const key = JSON.stringify(step.write), movesAlike = `${step.move}` === `${steps[0].move}`;
      const rival = movesAlike ? written.get(key) : steps[0];
      if (!rival) written.set(key, step);
      else if (!faults.has(step.rule)) {
        faults.set(step.rule, {
          message:
            `information is lost: ${printStep(step)} and ${printStep(rival)} (line ${
              locate(rival.rule.at).line
            }) ` +
            `both enter the state ${state}, and ${
              movesAlike ? "write the same" : "move differently"
            }`,
          at: step.rule.at,
        });
      }
    }
  }
  return [...faults.values()];
}

/** The reversible machine with a symbol rule for each step, and a shift rule into each state. */
export function translate(machine: Machine, more: readonly string[]): rtm.Machine {
  const hint = "volte convert --embed makes any machine reversible.";
  const { blank, source } = machine, top = { source, offset: 0 };
  if (machine.tapes > 1) {
    throw new VolteError({
      message: "only a one-tape machine can be translated rule by rule",
      at: top,
      hint,
    });
  }
  const name = stateNamer(),
    states = statesOf(machine),
    alphabet = alphabetOf(machine, more),
    steps = stepsOf(machine, alphabet);
  const state = (own: string): Name => name(`state ${own}`, own);
  states.forEach(state);
  const symbol = (own: string): Name => own === blank ? rtm.BLANK : nameOf(own);
  const change = (read: string, write: string): rtm.Action => ({
    read: [symbol(read)],
    write: [symbol(write)],
  });
  const start = name("begin", "begin"), final = name("end", "end");

  const rules: Rule<rtm.Action>[] = [], shifts = new Set<Name>();
  const add = (
    from: Name,
    action: rtm.Action,
    move: number,
    to: string,
    at: Step["rule"]["at"],
  ): void => {
    const direction = rtmMove(move);
    const via = move === 0
      ? state(to)
      : name(`${direction} ${to}`, `${direction.toLowerCase()}_to_${to}`);
    rules.push({ from, action, to: via, at });
    if (move !== 0 && !shifts.has(via)) {
      rules.push({ from: via, action: { moves: [direction] }, to: state(to), at });
    }
    shifts.add(via);
  };
  add(start, change(blank, blank), 1, machine.start, top);
  for (const { from, read, write, move, to, rule } of steps) {
    add(state(from), change(read[0], write[0]), move[0], to, rule.at);
  }

  const next = transitions(machine), entered = new Map(steps.map(({ to, rule }) => [to, rule.at]));
  const stops = states.filter((own) =>
    haltsIn(machine, own) && (entered.has(own) || own === machine.start)
  )
    .flatMap((own) => alphabet.filter((read) => !next(own, [read])).map((read) => ({ own, read })));
  // Halting on anything but a blank is misplaced anyway, so one state to do so is enough for each symbol.
  const needed = new Map(stops.map((stop) => [stop.read, stop])).values();
  const onBlank = stops.filter(({ read }) => read === blank).map(({ own }) => own);
  for (const { own, read } of needed) {
    rules.push({
      from: state(own),
      action: change(read, read),
      to: final,
      at: entered.get(own) ?? top,
    });
  }

  const input = withoutEnd(machine.input, blank);
  const result: rtm.Machine = {
    start,
    final,
    rules,
    at: top,
    tapes: 1,
    samples: input.length > 0 ? [[input.map(symbol)]] : [],
    layout: "rtm",
  };
  const faults = rtm.check(result);
  if (onBlank.length > 1) {
    faults.unshift({
      message: `it can halt on a blank in both ${onBlank[0]} and ${
        onBlank[1]
      }, but there may be only one final state`,
      at: entered.get(onBlank[1]) ?? top,
    });
  }
  if (faults.length === 0) return result;
  const own = losses(machine);
  throw new VolteError(
    (own.length > 0 ? own : faults).map((fault) => ({
      ...fault,
      message: `cannot translate rule by rule: ${fault.message}`,
      hint,
    })),
  );
}

export function translateInput({ blank }: Machine, input: Store): Store {
  const cells = withoutEnd(tapeIn(input, "tape").map(String), blank);
  return rtm.storeOf({ tapes: 1 }, [cells.map((own) => own === blank ? rtm.BLANK : nameOf(own))]);
}
