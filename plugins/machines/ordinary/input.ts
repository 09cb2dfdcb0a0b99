/** An ordinary machine's tapes: in its file, as typed, and as stores. */
import {
  checkStore,
  defaultLimits,
  type Limits,
  type Source,
  type Store,
  VolteError,
} from "../../kit/mod.ts";
import {
  checkTapeCount,
  IN_ARRAY,
  IN_LIST,
  isOneSymbol,
  nameOf,
  printName,
  readWord,
  reserve,
  spellWord,
  tapeIn,
  tapeStore,
  type Typing,
  type Word,
} from "../shared/mod.ts";
import { alphabetOf, type Machine } from "./machine.ts";

/** The variable that tells where on tape 1 the head starts, if not on the first cell. */
const HEAD = "head";

function tapeVariables({ tapes }: Machine): string[] {
  return tapes === 1 ? ["tape"] : Array.from({ length: tapes }, (_, i) => `tape${i + 1}`);
}

export function typingOf({ blank, format }: Machine): Typing {
  return { blank, marksHead: format === "tm" };
}

/** The file's own input. `extra` is the bytes that the caller will need for each cell. */
export function ownWord({ input, head, at }: Machine, limits: Limits, extra: number): Word {
  reserve(input.length * (IN_ARRAY + extra), limits, at);
  return { cells: [...input], head };
}

/** The store for these tapes. Those left out are empty. */
export function storeOf(
  machine: Machine,
  tapes: readonly (readonly string[])[],
  head = 0,
  limits?: Limits,
): Store {
  const store = tapeStore(tapeVariables(machine), tapes.map((cells) => cells.map(nameOf)), limits);
  return head > 0 ? new Map([...store, [HEAD, head]]) : store;
}

/** What a store gives the machine, one word a tape. */
export function wordsIn(machine: Machine, store: Store, limits?: Limits): Word[] {
  const names = tapeVariables(machine), head = store.get(HEAD) ?? 0;
  checkStore(store, machine.tapes === 1 ? [...names, HEAD] : names, names);
  return names.map((variable) => {
    const cells = tapeIn(store, variable, limits);
    for (let i = 0; i < cells.length; i++) {
      if (isOneSymbol(cells[i] = `${cells[i]}`)) continue;
      const message = `the symbol ${printName(nameOf(`${cells[i]}`))} is not one character`;
      throw new VolteError({ message, variable });
    }
    if (typeof head === "number" && head <= cells.length) return { cells: cells as string[], head };
    const message = `${HEAD} is no number from 0 to the length of the tape`;
    throw new VolteError({ message, variable: HEAD });
  });
}

function symbolTest(machine: Machine): (symbol: string) => boolean {
  const symbols = new Set(alphabetOf(machine).slice(1));
  return (symbol) => symbols.has(symbol);
}

export function typedInput(
  machine: Machine,
  texts: readonly Source[],
  limits: Limits = defaultLimits,
): Store {
  checkTapeCount(texts, machine.tapes);
  const spaceIsBlank = machine.format === "tm" || machine.blank === " ";
  const words = texts.length === 0
    ? [ownWord(machine, limits, IN_ARRAY + IN_LIST)]
    : texts.map((text) => readWord(text, typingOf(machine), symbolTest(machine), spaceIsBlank));
  return storeOf(machine, words.map(({ cells }) => cells), words[0].head, limits);
}

export function spell(store: Store, machine: Machine): string[] {
  return wordsIn(machine, store).map((word) =>
    spellWord(word, typingOf(machine), symbolTest(machine))
  );
}

/** The tapes of a store, without the head. */
export function tapesOnly(store: Store): Store {
  return new Map([...store].filter(([name]) => name !== HEAD));
}
