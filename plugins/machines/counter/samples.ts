/** Inputs that are worth trying on a counter machine. */
import { defaultLimits, type Limits, type Store } from "../../kit/mod.ts";
import { type LazyMachine, mapWatched, withHaltingInput } from "../shared/mod.ts";
import { type Action, CHANGE, type Machine } from "./machine.ts";
import { run, storeOf } from "./run.ts";

/** A counter in a search. Until a test finds it to be 0, its input may still be raised. */
interface LazyCounter {
  readonly input: number;
  readonly value: number;
  readonly fixed: boolean;
}

function after(counter: LazyCounter, operation: Action["operation"]): LazyCounter | undefined {
  const { input, value, fixed } = counter;
  if (operation === "ZERO") return value === 0 ? { input, value, fixed: true } : undefined;
  const lack = +(value === 0 && operation !== "INC");
  if (lack && fixed) return undefined;
  return { input: input + lack, value: value + lack + CHANGE[operation], fixed };
}

function lazyMachine(
  { rules, counters }: Machine,
): LazyMachine<Action, LazyCounter[], readonly number[]> {
  return {
    rules,
    memory: counters.map(() => ({ input: 0, value: 0, fixed: false })),
    after(all, { counter, operation }) {
      const next = after(all[counter], operation);
      return next && all.with(counter, next);
    },
    input: (all) => all.map(({ input }) => input),
  };
}

/** The file's samples, then made-up ones and, if none of these halts, one that a search finds. */
export function samples(machine: Machine, limits: Limits = defaultLimits): Store[] {
  const madeUp = [[3, 0], [0, 2], [2, 1], [0, 0]].map(([first, rest]) =>
    machine.counters.map((_, i) => i === 0 ? first : rest)
  );
  const inputs = withHaltingInput(
    machine,
    madeUp,
    (values, brief) => run(machine, storeOf(machine, values), brief),
    () => lazyMachine(machine),
    limits,
  );
  return mapWatched(inputs, limits, (values) => storeOf(machine, values));
}
