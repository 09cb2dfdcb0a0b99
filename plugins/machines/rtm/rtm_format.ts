/** The `.rtm` format: one rule a line. */
import { counted, type Limits, type Source } from "../../kit/mod.ts";
import {
  isMark,
  joined,
  mapWatched,
  type Name,
  printLines,
  readLines,
  readName,
  reject,
  type Token,
  Tokens,
  withoutEnd,
} from "../shared/mod.ts";
import {
  type Action,
  actions,
  BLANK,
  type Machine,
  type Move,
  type Original,
  printSymbol,
  type Tapes,
  widthOf,
} from "./machine.ts";
import { printOriginal, readOriginal } from "./original.ts";

const WORDS: ReadonlyMap<string, Move> = new Map([
  ["left", "LEFT"],
  ["l", "LEFT"],
  ["-", "LEFT"],
  ["right", "RIGHT"],
  ["r", "RIGHT"],
  ["+", "RIGHT"],
  ["stay", "STAY"],
  ["s", "STAY"],
]);
const HINT = "An action is READ/WRITE for each tape, or left, right or stay for each tape.";

function readSymbol(token: Token): Name {
  return token.kind === "word" && token.text === "_" ? BLANK : readName(token);
}

function readAction(tokens: Token[]): Action {
  if (!tokens.some((token) => isMark(token, "/"))) {
    return {
      moves: tokens.map((t) =>
        WORDS.get(t.text.toLowerCase()) ?? reject(t, `${JSON.stringify(t.text)} is no action`, HINT)
      ),
    };
  }
  const read: Name[] = [], write: Name[] = [];
  for (let i = 0; i < tokens.length; i += 3) {
    if (!isMark(tokens[i + 1], "/")) reject(tokens[i], "expected READ/WRITE", HINT);
    if (!tokens[i + 2]) {
      reject(tokens[i + 1], "this rule lacks the symbol to write or the next state", HINT);
    }
    read.push(readSymbol(tokens[i]));
    write.push(readSymbol(tokens[i + 2]));
  }
  return { read, write };
}

/** One tape as typed. Blanks at its end are the same as the endless blanks beyond it. */
export function readTape(source: Source, limits: Limits): Name[] {
  const line = new Tokens(source, limits), lines: Name[][] = [];
  const read = (token: Token): Name =>
    isMark(token, "|")
      ? reject(token, "this is the text of one tape", "Give each tape its own --tape.")
      : readSymbol(token);
  do lines.push(line.rest(read)); while (line.nextLine());
  return withoutEnd(lines.flat(), BLANK);
}

/** The tapes in the rest of a `tape:` line, parted by `|`. Those left out are empty. */
export function readSample(line: Tokens, count: number): Tapes {
  const tapes: Name[][] = Array.from({ length: count }, () => []);
  for (let tape = 0, token; (token = line.next());) {
    if (!isMark(token, "|")) tapes[tape].push(readSymbol(token));
    else if (++tape >= count) reject(token, `the machine has only ${counted(count, "tape")}`);
  }
  for (const tape of tapes) while (tape.at(-1) === BLANK) tape.pop();
  return tapes;
}

export function printSample(tapes: Tapes): string {
  const used = tapes.slice(0, tapes.findLastIndex((tape) => tape.length > 0) + 1);
  const texts = used.flatMap((tape, i) => [i > 0 ? "|" : "", joined(tape, printSymbol)]);
  return ["tape:", ...texts.filter(Boolean)].join(" ");
}

export function parseRtm(source: Source, limits: Limits): Machine {
  // Samples are read last, when the rules have told the number of tapes.
  const samples: number[] = [];
  let original: Original | undefined;
  const control = readLines(source, {
    example: "3 0/1 4",
    keys: {
      tape: (line) => samples.push(line.offset),
      original: (line, key) => original = readOriginal(line, key),
    },
    action: readAction,
  }, limits);
  const tapes = control.rules.length > 0 ? widthOf(control.rules[0].action) : 1;
  return {
    ...control,
    tapes,
    samples: mapWatched(samples, limits, (at) => readSample(new Tokens(source, limits, at), tapes)),
    layout: "rtm",
    ...original && { original },
  };
}

export function printRtm(machine: Machine): string {
  return printLines(actions, machine, printOriginal(machine), machine.samples.map(printSample));
}
