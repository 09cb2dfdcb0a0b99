/**
 * Finds inputs on which a machine halts. It runs the machine on an input that is not yet known, and
 * branches wherever the unread part of that input lets several rules apply.
 */
import type { Limits } from "../../kit/mod.ts";
import type { Automaton, Rule } from "./automaton.ts";
import type { Name } from "./names.ts";

/** A machine whose input is chosen as it is read. A memory `M`, its tapes or counters, never changes. */
export interface LazyMachine<A, M, Input> {
  readonly rules: readonly Rule<A>[];
  /** The memory at the start. */
  readonly memory: M;
  /** The memory after an action, if some input lets that action apply. */
  after(memory: M, action: A): M | undefined;
  /** The input that was chosen, if a run may halt with this memory. */
  input(memory: M): Input | undefined;
}

/** A rule, and how often a run has taken it at a branch or has paused after it. */
interface Edge<A> extends Rule<A> {
  uses: number;
}

/** The rules that a search may try: few for the tiny machines of a sweep. */
function budgetFor({ rules: { length } }: Automaton<unknown>): number {
  return Math.min(length ** 3, 2e6 + 10 * length);
}

/** The rules that leave each state, without those from which no path leads to the final state. */
function usefulExits<A>(rules: readonly Rule<A>[], final: Name): Map<Name, Edge<A>[]> {
  const entering = Map.groupBy(rules, ({ to }) => to);
  const exits = new Map<Name, Edge<A>[]>([[final, []]]);
  for (const state of exits.keys()) {
    for (const { from, action, to } of entering.get(state) ?? []) {
      exits.getOrInsert(from, []).push({ from, action, to, uses: 0 });
    }
  }
  return exits;
}

/**
 * At a branch a run takes the least used rule, and leaves a run waiting after each of the others.
 * It pauses in time, since it may be endless. Of the runs that wait, those whose last rule was the
 * least used go on first, so a loop over the input cannot starve what follows it.
 */
function search<A, M, Input>(
  machine: Automaton<unknown>,
  lazy: LazyMachine<A, M, Input>,
): Input | undefined {
  const exits = usefulExits(lazy.rules, machine.final);
  if (!exits.has(machine.start)) return undefined;
  const waiting: [Name, M][][] = [[[machine.start, lazy.memory]]];
  let budget = budgetFor(machine), rank = 0, turns = 0;
  const wait = ([edge, memory]: [Edge<A>, M]): void => {
    rank = Math.min(rank, edge.uses);
    (waiting[edge.uses++] ??= []).push([edge.to, memory]);
    // A waiting run holds memory, which the budget must bound too.
    budget -= 10;
  };
  while (budget-- > 0 && rank < waiting.length) {
    const run = waiting[rank]?.pop();
    if (!run) {
      rank++;
      continue;
    }
    // Short turns waste little on endless runs, and long ones get deep, so turns go 1, 2, 1, 4, 1, ….
    const pause = budget - 16 * (++turns & -turns);
    for (let [state, memory] = run;;) {
      const input = state === machine.final ? lazy.input(memory) : undefined;
      if (input !== undefined) return input;
      const ways: [Edge<A>, M][] = [];
      for (const edge of exits.get(state)!) {
        const next = lazy.after(memory, edge.action);
        if (next !== undefined) ways.push([edge, next]);
        budget--;
      }
      const onward = budget > Math.max(pause, 0) && ways.sort(([a], [b]) => b.uses - a.uses).pop();
      ways.forEach(wait);
      if (!onward) break;
      if (ways.length > 0) onward[0].uses++;
      [{ to: state }, memory] = onward;
    }
  }
}

/** A machine's own samples, the `madeUp` ones and, if none of them soon halts, one that does. */
export function withHaltingInput<A, M, Input>(
  machine: Automaton<unknown> & { readonly samples: readonly Input[] },
  madeUp: readonly Input[],
  run: (input: Input, limits: Limits) => { outcome: string },
  lazy: () => LazyMachine<A, M, Input>,
  limits: Limits,
): Input[] {
  const brief = { ...limits, steps: Math.min(budgetFor(machine), 1e6) };
  const halts = (input: Input): boolean => run(input, brief).outcome === "halted";
  // Most machines of a sweep never halt, which a search tells sooner than the made-up inputs do.
  const found = machine.samples.some(halts) ? undefined : search(machine, lazy());
  return [
    ...machine.samples,
    ...madeUp,
    ...found === undefined || madeUp.some(halts) ? [] : [found],
  ];
}
