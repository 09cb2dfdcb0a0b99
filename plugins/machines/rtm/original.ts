/** A machine that was made from an ordinary one takes its tapes as that one does. */
import { type Place, type Source, type Store, VolteError } from "../../kit/mod.ts";
import {
  HEAD_MARK,
  joined,
  type Name,
  nameOf,
  readWord,
  reject,
  tapeIn,
  type Tokens,
  type Word,
} from "../shared/mod.ts";
import {
  alphabets,
  BLANK,
  type Machine,
  type Original,
  printSymbol,
  type Tapes,
  tapeVariables,
} from "./machine.ts";

/** In an embedding's input it stands for a blank, since a true one would end that input. */
export const GAP = "GAP";

export const CONVERT_AGAIN = "Convert the original again, and give this tape with --tape.";
export const EMBED_INSTEAD =
  "Convert the original with --embed, which serves every run that halts.";

/** A symbol of an embedding's input that lies left of where the original's head starts. */
export function beforeHead(symbol: Name): Name {
  return `<${symbol}`;
}

function isBeforeHead(symbol: Name): symbol is string {
  return typeof symbol === "string" && symbol.length > 1 && symbol[0] === "<";
}

/** How many of the first tapes hold the input of an embedding. Another machine has none. */
export function inputTapes({ tapes, original }: Pick<Machine, "tapes" | "original">): number {
  return original?.embedded ? (tapes - 1) >> 1 : 0;
}

/** The rest of a line `original: embedded blank "_" head "*"`. */
export function readOriginal(line: Tokens, at: Place): Original {
  const [how, key, blank, ...more] = line.rest(({ text }) => text);
  const marksHead = more.join(" ") === `head ${HEAD_MARK}`;
  if (/^(embedded|translated)$/.test(how) && key === "blank" && blank && (marksHead || !more[0])) {
    return { embedded: how === "embedded", blank, marksHead };
  }
  reject(at, "this line is malformed", 'It reads like this: original: embedded blank "_" head "*"');
}

/** That line, if the machine has an original. */
export function printOriginal({ original }: Machine): string[] {
  if (!original) return [];
  const how = original.embedded ? "embedded" : "translated";
  const head = original.marksHead ? ` head "${HEAD_MARK}"` : "";
  return [`original: ${how} blank ${JSON.stringify(original.blank)}${head}`];
}

/** The machine's tapes for the original's words. Those left out are empty. */
export function tapesFor(
  machine: Pick<Machine, "tapes" | "original">,
  words: readonly Word[],
): Tapes {
  const { blank } = machine.original!;
  return Array.from({ length: machine.tapes }, (_, tape) => {
    const { cells, head } = words[tape] ?? { cells: [], head: 0 };
    const empty = tape < inputTapes(machine) ? GAP : BLANK;
    if (head > 0 && empty === BLANK) {
      throw new VolteError({
        message: "only the input of an embedding can have the head inside it",
        hint: machine.original!.embedded
          ? `Remove the ${HEAD_MARK} from tape ${tape + 1}.`
          : EMBED_INSTEAD,
      });
    }
    const symbols = cells.map((own, i) => {
      const symbol = own === blank || own === BLANK ? empty : nameOf(own);
      return i < head ? beforeHead(symbol) : symbol;
    });
    while (symbols.at(-1) === empty) symbols.pop();
    return symbols;
  });
}

export function readAsOriginal(machine: Machine, texts: readonly Source[]): Tapes {
  const known = alphabets(machine);
  const words = texts.map((text, tape) =>
    readWord(text, machine.original!, (symbol) => known[tape].has(symbol), false)
  );
  return tapesFor(machine, words);
}

/** Tapes as `readAsOriginal` reads them. */
export function printAsOriginal(machine: Machine, store: Store): string[] {
  const blank = alphabets(machine)[0].has("_") ? printSymbol(machine.original!.blank) : "_";
  const print = (symbol: Name): string => {
    const own = isBeforeHead(symbol) ? nameOf(symbol.slice(1)) : symbol;
    return own === GAP || own === BLANK ? blank : printSymbol(own);
  };
  return [...store.keys()].map((name) => {
    const cells = tapeIn(store, name), head = cells.findLastIndex(isBeforeHead) + 1;
    if (head === 0) return joined(cells, print);
    return [joined(cells.slice(0, head), print), HEAD_MARK, joined(cells.slice(head), print)]
      .join(" ").trimEnd();
  });
}

/** Refuses an input on which an embedding would not do what its original does. */
export function checkEmbeddingInput(
  machine: Machine,
  tapes: Tapes,
  known: readonly ReadonlySet<Name>[],
): void {
  for (let i = 0; i < inputTapes(machine); i++) {
    const stray = tapes[i].find((symbol) => symbol === BLANK || !known[i].has(symbol));
    if (stray === undefined) continue;
    const variable = tapeVariables(machine)[i];
    if (stray === BLANK) {
      const message = `${variable} has a blank inside, which this embedding would take for its end`;
      throw new VolteError({ message, variable, hint: `In a store, write ${GAP} for it.` });
    }
    const lack = isBeforeHead(stray) && !known[i].has(beforeHead(GAP))
      ? "a head that starts inside the input"
      : `the symbol ${printSymbol(isBeforeHead(stray) ? nameOf(stray.slice(1)) : stray)}`;
    throw new VolteError({
      message: `this embedding was not made for ${lack}`,
      variable,
      hint: CONVERT_AGAIN,
    });
  }
}
