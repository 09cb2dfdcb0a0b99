import { counted, type Fault, type Limits } from "../../kit/mod.ts";
import {
  type Actions,
  type Automaton,
  checkDeterminism,
  isName,
  type Name,
  printName,
  type Typing,
} from "../shared/mod.ts";

/** A move of one head. */
export type Move = "LEFT" | "RIGHT" | "STAY";

/** A symbol rule reads and writes on every tape; a shift rule moves every head. */
export type Action =
  | { readonly read: readonly Name[]; readonly write: readonly Name[]; readonly moves?: undefined }
  | { readonly moves: readonly Move[] };

/** What lies to the right of each head. No tape ends in a blank. */
export type Tapes = readonly (readonly Name[])[];

/** The ordinary machine that a reversible one was made from, as far as its input is concerned. */
export interface Original extends Typing {
  /** Whether its k tapes have become k for the input, one for a history and k for the output. */
  readonly embedded: boolean;
}

/** A reversible Turing machine. */
export interface Machine extends Automaton<Action> {
  /** The number of tapes. */
  readonly tapes: number;
  /** Inputs that come with the machine. */
  readonly samples: readonly Tapes[];
  /** The layout of its file. */
  readonly layout: "rtm" | "paper" | "flat";
  /** Present if it was made from an ordinary machine, whose way to type a tape it then keeps. */
  readonly original?: Original;
}

export const BLANK = "BLANK";
export const MOVES: readonly Move[] = ["LEFT", "RIGHT", "STAY"];
const OPPOSITE = { LEFT: "RIGHT", RIGHT: "LEFT", STAY: "STAY" } as const;

export function printSymbol(symbol: Name): string {
  return symbol === BLANK ? "_" : printName(symbol);
}

/** One key for the symbols under all heads. */
export function keyOf(symbols: readonly Name[]): Name {
  return symbols.length === 1 ? symbols[0] : symbols.map(printName).join(" ");
}

export function printAction(action: Action, print: (symbol: Name) => string = printSymbol): string {
  if (action.moves) return action.moves.join(" ").toLowerCase();
  return action.read.map((symbol, i) => `${print(symbol)}/${print(action.write[i])}`).join(" ");
}

export const actions: Actions<Action> = {
  invert: (a) =>
    a.moves ? { moves: a.moves.map((move) => OPPOSITE[move]) } : { read: a.write, write: a.read },
  print: (action) => printAction(action),
  subject: (a) => a.moves ? -1 : 0,
  expects: (a) => a.moves ? 0 : keyOf(a.read),
};

export function widthOf(action: Action): number {
  return action.moves ? action.moves.length : action.read.length;
}

/** The names of the tapes' contents in stores. */
export function tapeVariables({ tapes }: { tapes: number }): string[] {
  return tapes === 1 ? ["S_right"] : Array.from({ length: tapes }, (_, i) => `S_right_t${i + 1}`);
}

/** For each tape, the symbols that the rules name there. */
export function alphabets({ tapes, rules }: Machine): Set<Name>[] {
  const sets = Array.from({ length: tapes }, () => new Set<Name>());
  for (const { action } of rules) {
    if (!action.moves) sets.forEach((set, i) => set.add(action.read[i]).add(action.write[i]));
  }
  return sets;
}

/** Whether a machine has all its parts. One that a plugin made may not. */
function isWhole({ samples, rules }: Machine): boolean {
  return Array.isArray(samples) &&
    rules.every(({ action: a }) =>
      a.moves
        ? a.moves.every((move) => MOVES.includes(move))
        : a.read.length === a.write.length && a.read.every(isName) && a.write.every(isName)
    );
}

export function check(machine: Machine, limits?: Limits): Fault[] {
  if (!isWhole(machine)) {
    return [{ message: "the machine lacks its samples, or a rule has no proper action" }];
  }
  const misfits = machine.rules.filter(({ action }) => widthOf(action) !== machine.tapes).map((
    { action, at },
  ) => ({
    message: `this rule is for ${
      counted(widthOf(action), "tape")
    }, but the first is for ${machine.tapes}`,
    at,
  }));
  return misfits.length > 0 ? misfits : checkDeterminism(actions, machine, {
    leave: "A state is left by one shift rule, or by symbol rules that read different symbols.",
    enter: "A state is entered by one shift rule, or by symbol rules that write different symbols.",
  }, limits);
}
