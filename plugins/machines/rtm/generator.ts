/** Makes machines for sweeps: every one of a size, or random ones. */
import { type ProgramGenerator, VolteError } from "../../kit/mod.ts";
import { checkStates, type Rule, shrink } from "../shared/mod.ts";
import { type Action, check, type Machine, MOVES } from "./machine.ts";
import { haltingMachine, moveCount, randomMachine, symbolAt } from "./random.ts";

/** The tuple of `length` items with this index, the first item changing slowest. */
function tupleAt<T>(index: number, length: number, radix: number, item: (digit: number) => T): T[] {
  const items: T[] = [];
  for (let i = length - 1; i >= 0; i--) items.push(item(Math.floor(index / radix ** i) % radix));
  return items;
}

function choose(n: number, k: number): number {
  let result = 1;
  for (let i = 0; i < k; i++) result = result * (n - i) / (i + 1);
  return result;
}

/**
 * All machines on states 1 to N. Each is j shift rules, between distinct sources and distinct
 * targets, and a partial one-to-one map from (source, symbols) to (target, symbols) on the rest.
 */
function space(
  states: number,
  symbols: number,
  tapes: number,
): { count: number; at(index: number): Machine } {
  checkStates(states);
  const n = states - 1, reads = symbols ** tapes, shifts = moveCount(tapes) ** tapes;
  const tooLarge = new VolteError({
    message: "there are over 2^53 such machines",
    hint: "Draw some with --random.",
  }, "limit");
  if (n * reads > 20) throw tooLarge;
  // maps[a][b] counts the partial one-to-one maps from a things to b things.
  const maps: number[][] = [Array(n * reads + 1).fill(1)];
  for (let a = 1; a <= n * reads; a++) {
    maps.push(maps[a - 1].map((without, b, row) => without + b * (row[b - 1] ?? 0)));
  }
  const blocks = Array.from({ length: n + 1 }, (_, j) => {
    let arrangements = choose(n, j);
    for (let i = 0; i < j; i++) arrangements *= (n - i) * shifts;
    return arrangements * maps[(n - j) * reads][(n - j) * reads];
  });
  // The machine without rules is not well formed.
  const count = blocks.reduce((a, b) => a + b) - 1;
  if (!Number.isSafeInteger(count + 1)) throw tooLarge;
  const tuples = Array.from({ length: reads }, (_, i) => tupleAt(i, tapes, symbols, symbolAt));
  const symbolActions = tuples.map((read) => tuples.map((write): Action => ({ read, write })));
  const shiftAction = (i: number): Action => ({
    moves: tupleAt(i, tapes, moveCount(tapes), (d) => MOVES[d]),
  });

  const at = (index: number): Machine => {
    let j = 0;
    for (index++; index >= blocks[j]; j++) index -= blocks[j];
    let ports = (n - j) * reads;
    const digit = (radix: number): number => {
      const value = index % radix;
      index = (index - value) / radix;
      return value;
    };
    let map = digit(maps[ports][ports]), subset = digit(choose(n, j));
    const targets: number[] = [];
    for (let to = 2; to <= states; to++) targets.push(to);
    const shiftRules: (Rule<Action> | undefined)[] = [];
    for (let from = 1; from <= n; from++) {
      const including = j > 0 ? choose(n - from, j - 1) : 0;
      if (subset >= including) {
        subset -= including;
        shiftRules.push(undefined);
        continue;
      }
      j--;
      shiftRules.push({
        from,
        action: shiftAction(digit(shifts)),
        to: targets.splice(digit(targets.length), 1)[0],
        at: undefined,
      });
    }
    const free: number[] = [];
    for (const to of targets) {
      for (let write = 0; write < reads; write++) free.push(to * reads + write);
    }
    const rules: Rule<Action>[] = [];
    shiftRules.forEach((shift, i) => {
      if (shift) return rules.push(shift);
      for (let read = 0; read < reads; read++) {
        const row = maps[--ports];
        if (map < row[free.length]) continue;
        map -= row[free.length];
        const each = row[free.length - 1], [port] = free.splice(Math.floor(map / each), 1);
        map %= each;
        rules.push({
          from: i + 1,
          action: symbolActions[read][port % reads],
          to: Math.floor(port / reads),
          at: undefined,
        });
      }
    });
    return { start: 1, final: states, rules, at: undefined, tapes, samples: [], layout: "rtm" };
  };
  return { count, at };
}

export function generator(tapes: number): ProgramGenerator<Machine> {
  return {
    width: "symbols",
    space: (states, symbols) => space(states, symbols, tapes),
    random: (states, symbols, below) => randomMachine(states, symbols, tapes, below),
    halting: (states, symbols, below) => haltingMachine(states, symbols, tapes, below),
    shrink: (machine) => shrink(machine, check),
  };
}
