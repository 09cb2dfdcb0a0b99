import {
  checkStore,
  type Fault,
  type Limits,
  type Place,
  type Run,
  type Store,
  type Tracer,
  VolteError,
  Watch,
} from "../../kit/mod.ts";
import { outcomeOf, printName, printRule, statesOf } from "../shared/mod.ts";
import { type Action, actionsOf, CHANGE, type Machine } from "./machine.ts";

export function storeOf({ counters }: Machine, values: ArrayLike<number>): Store {
  return new Map(counters.map((name, i) => [name, values[i]]));
}

function whyNot({ counters }: Machine, action: Action, values: ArrayLike<number>): string {
  const name = counters[action.counter], text = actionsOf(counters).print(action);
  const need = action.operation === "ZERO" ? "0" : "above 0";
  return `Its only rule, ${text}, needs ${name} to be ${need}, but ${name} is ${
    values[action.counter]
  }.`;
}

export function run(
  machine: Machine,
  input: Store,
  limits: Limits,
  trace?: Tracer,
): Run {
  const { counters, rules } = machine;
  checkStore(input, counters);
  const values = Float64Array.from(counters, (name) => {
    const value = input.get(name);
    if (typeof value === "number" && value >= 0) return value;
    throw new VolteError({
      message: `the counter ${name} takes a whole number below 2^53`,
      variable: name,
    });
  });
  const states = statesOf(machine);
  const index = new Map(states.map((state, i) => [state, i]));
  // For each state: its counter, and the rule for that counter being zero and being positive.
  const counterOf = new Int32Array(states.length),
    ruleOf = new Int32Array(2 * states.length).fill(-1);
  rules.forEach(({ from, action: { counter, operation } }, i) => {
    const state = index.get(from)!;
    counterOf[state] = counter;
    if (operation === "ZERO" || operation === "INC") ruleOf[2 * state] = i;
    if (operation !== "ZERO") ruleOf[2 * state + 1] = i;
  });
  const targets = Int32Array.from(rules, ({ to }) => index.get(to)!);
  const changes = Int8Array.from(rules, ({ action }) => CHANGE[action.operation]);

  const watch = new Watch(limits);
  let state = 0, steps = 0, fault: Fault | undefined;
  const report = (action: string, at?: Place): void =>
    trace!({ steps, label: `${states[state]}`, action, at, store: storeOf(machine, values) });
  const first = trace ? trace.from ?? 0 : Infinity;
  if (first === 0) report("");
  for (let rule; (rule = ruleOf[2 * state + +(values[counterOf[state]] > 0)]) >= 0;) {
    if (
      (steps >= limits.steps || (steps & 0xfffff) === 0xfffff) && (fault = watch.passed(steps + 1))
    ) break;
    if ((values[counterOf[state]] += changes[rule]) > Number.MAX_SAFE_INTEGER) {
      fault = {
        message: "a counter passed the limit of 2^53 - 1",
        hint: "No flag raises this limit.",
      };
      break;
    }
    state = targets[rule];
    steps++;
    if (steps >= first) report(printRule(actionsOf(counters), rules[rule]), rules[rule].at);
  }
  const leaving = rules.find(({ from }) => from === states[state]);
  const end = outcomeOf({
    steps,
    state: printName(states[state]),
    limit: fault,
    final: states[state] === machine.final,
    at: () => leaving?.at,
    hint: leaving && !fault ? () => whyNot(machine, leaving.action, values) : undefined,
  });
  return { ...end, output: end.outcome === "halted" ? storeOf(machine, values) : new Map() };
}
