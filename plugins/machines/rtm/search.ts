/** Tapes whose input is chosen as it is read, for the search for a halting input. */
import { isName, type LazyMachine, type Name, type Rule, withoutEnd } from "../shared/mod.ts";
import { type Action, BLANK, keyOf, type Machine, type Move, type Tapes } from "./machine.ts";
import { GAP, inputTapes } from "./original.ts";

/** A symbol, the symbols that a cell of the input may still be, or nothing until it is read. */
type Cell = Name | readonly Name[] | undefined;
type Cells = { readonly cell: Cell; readonly rest: Cells } | null;
type Choices = { readonly index: number; readonly symbol: Name; readonly earlier: Choices } | null;

/** Its lists lead away from the head, so that runs can share them. */
interface LazyTape {
  readonly left: Cells;
  readonly cell: Cell;
  readonly right: Cells;
  /** The index in the input of the cell under the head. */
  readonly head: number;
  /** The latest choice for a cell counts. */
  readonly choices: Choices;
  /** The cells of the input that were chosen before its first blank or unread one. */
  readonly solid: number;
}

/** With `passes`, it stands for several rules that each leave one of these symbols on tape 1. */
type LazyAction = Action & { readonly passes?: Name[] };

/** A scan over the input should not choose its symbols, so rules that differ in no more are merged. */
function merged(rules: Machine["rules"]): Rule<LazyAction>[] {
  const scans = new Map<Name, Map<Name, Name[]>>();
  return rules.flatMap((rule) => {
    const { from, action, to } = rule;
    if (action.moves || action.read[0] !== action.write[0] || action.read[0] === BLANK) return rule;
    const { read, write } = action, key = keyOf([to, ...read.slice(1), ...write.slice(1)]);
    const passes = scans.getOrInsert(from, new Map()).getOrInsert(key, []);
    return passes.push(read[0]) > 1 ? [] : { from, action: { read, write, passes }, to };
  });
}

function moved(tape: LazyTape, move: Move): LazyTape {
  const { left, cell, right, head } = tape;
  if (move === "STAY") return tape;
  return move === "LEFT"
    ? {
      ...tape,
      left: left && left.rest,
      cell: left ? left.cell : BLANK,
      right: { cell, rest: right },
      head: head - 1,
    }
    : {
      ...tape,
      left: { cell, rest: left },
      cell: right?.cell,
      right: right && right.rest,
      head: head + 1,
    };
}

/** Those of the symbols that a cell may be. */
function among(cell: Cell, symbols: readonly Name[]): readonly Name[] {
  if (cell === undefined) return symbols;
  return symbols.filter((one) => typeof cell === "object" ? cell.includes(one) : cell === one);
}

/** The tape once its cell is known to be one of `found`. Without `write`, that cell is left so. */
function written(tape: LazyTape, found: readonly Name[], write?: Name): LazyTape {
  const { cell, head, choices, solid } = tape, [symbol] = found;
  if (isName(cell)) return { ...tape, cell: write ?? cell };
  return {
    ...tape,
    cell: write ?? found,
    choices: { index: head, symbol, earlier: choices },
    solid: solid + +(head === solid && symbol !== BLANK),
  };
}

function inStandardPosition({ left, cell }: LazyTape): boolean {
  let cells: Cells = { cell, rest: left };
  while (cells && (cells.cell ?? BLANK) === BLANK) cells = cells.rest;
  return !cells;
}

function inputOf({ choices }: LazyTape): Name[] {
  const cells: Name[] = [];
  for (; choices; choices = choices.earlier) cells[choices.index] ??= choices.symbol;
  return withoutEnd(Array.from(cells, (cell) => cell ?? BLANK), BLANK);
}

export function lazyMachine(machine: Machine): LazyMachine<LazyAction, LazyTape[], Tapes> {
  const inputs = inputTapes(machine);
  const empty = { left: null, cell: BLANK, right: null, head: -1, choices: null, solid: 0 };
  const withoutLastGaps = (cells: Name[], i: number): Name[] =>
    i < inputs ? withoutEnd(cells, GAP) : cells;
  return {
    rules: merged(machine.rules),
    memory: Array(machine.tapes).fill(empty),
    after(tapes, action) {
      if (action.moves) return tapes.map((tape, i) => moved(tape, action.moves[i]));
      const { read, write, passes } = action, next: LazyTape[] = [];
      for (let i = 0; i < tapes.length; i++) {
        const tape = tapes[i], scan = i === 0 ? passes : undefined;
        if (!scan && isName(tape.cell) && tape.cell !== read[i]) return undefined;
        const found = among(tape.cell, scan ?? [read[i]]);
        // An embedding takes a blank for the end of its input.
        const ended = i < inputs && tape.cell === undefined && tape.head > tape.solid;
        if (found.length === 0 || (ended && found[0] !== BLANK)) return undefined;
        next.push(written(tape, found, scan ? undefined : write[i]));
      }
      return next;
    },
    input: (tapes) =>
      tapes.every(inStandardPosition) ? tapes.map(inputOf).map(withoutLastGaps) : undefined,
  };
}
