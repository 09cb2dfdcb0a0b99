/** Random reversible Turing machines. */
import type { Below } from "../../kit/mod.ts";
import {
  grownAutomaton,
  type Memory,
  type Name,
  randomAutomaton,
  withoutEnd,
} from "../shared/mod.ts";
import {
  type Action,
  actions,
  BLANK,
  type Machine,
  type Move,
  MOVES,
  type Tapes,
} from "./machine.ts";

export function symbolAt(index: number): Name {
  return index === 0 ? BLANK : index - 1;
}

/** The paper's one-tape machines move left or right; with more tapes a head may also stay. */
export function moveCount(tapes: number): number {
  return tapes === 1 ? 2 : 3;
}

export function randomMachine(
  states: number,
  symbols: number,
  tapes: number,
  below: Below,
): Machine {
  const several = <T>(draw: () => T): T[] =>
    tapes === 1 ? [draw()] : Array.from({ length: tapes }, draw);
  const symbol = (): Name => symbolAt(below(symbols));
  const move = (): Move => MOVES[below(moveCount(tapes))];
  const draw = (): Action =>
    below(3) === 0 ? { moves: several(move) } : { read: several(symbol), write: several(symbol) };
  const { start, final, rules } = randomAutomaton(actions, states, draw, below);
  return { start, final, rules, at: undefined, tapes, samples: [], layout: "rtm" };
}

/** Tapes with random inputs. Each holds its symbols by position, and no blanks. */
function randomTapes(symbols: number, count: number, below: Below): Memory<Action, Tapes> {
  const letter = (): Name => symbolAt(symbols > 1 ? 1 + below(symbols - 1) : 0);
  const input = Array.from(
    { length: count },
    () => withoutEnd(Array.from({ length: below(7) }, letter), BLANK),
  );
  const tapes = input.map((cells) => ({ head: -1, cells: new Map(cells.entries()) }));
  const read = (): Name[] => tapes.map(({ head, cells }) => cells.get(head) ?? BLANK);
  return {
    input,
    changed: () =>
      tapes.some(({ head, cells }, t) =>
        cells.size !== input[t].length || input[t].some((s, i) => cells.get(head + 1 + i) !== s)
      ),
    applies: (a) => a.moves !== undefined || read().every((symbol, t) => symbol === a.read[t]),
    apply: (a) =>
      tapes.forEach((tape, t) => {
        if (a.moves) tape.head += { LEFT: -1, RIGHT: 1, STAY: 0 }[a.moves[t]];
        else if (a.write[t] === BLANK) tape.cells.delete(tape.head);
        else tape.cells.set(tape.head, a.write[t]);
      }),
    draw: (beside) =>
      beside || below(2) === 0
        ? { read: read(), write: tapes.map(() => symbolAt(below(symbols))) }
        : { moves: tapes.map(() => MOVES[below(moveCount(count))]) },
    actionsToHalt() {
      // A head may halt anywhere to the left of all symbols.
      const ways = tapes.map(({ head, cells }) => head + 1 - Math.min(...cells.keys()));
      return Array.from({ length: Math.max(0, ...ways) }, (_, step) => ({
        moves: ways.map((way) => step < way ? "LEFT" : "STAY"),
      }));
    },
  };
}

/** A machine that halts on the one sample that it carries. */
export function haltingMachine(
  states: number,
  symbols: number,
  tapes: number,
  below: Below,
): Machine {
  const start = (): Memory<Action, Tapes> => randomTapes(symbols, tapes, below);
  const [control, sample] = grownAutomaton(actions, states, start, below);
  return { ...control, at: undefined, tapes, samples: [sample], layout: "rtm" };
}
