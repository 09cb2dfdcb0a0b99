/** The `.rtm` format: one rule a line. */
import { counted, type Source } from "../../kit/mod.ts";
import {
  isMark,
  type Name,
  printLines,
  readLines,
  readName,
  reject,
  type Token,
  withoutEnd,
} from "../shared/mod.ts";
import {
  type Action,
  actions,
  BLANK,
  type Machine,
  type Move,
  printSymbol,
  type Tapes,
  widthOf,
} from "./machine.ts";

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

/** One tape. Blanks at its end are the same as the endless blanks beyond it. */
export function readTape(tokens: readonly Token[]): Name[] {
  const bar = tokens.find((token) => isMark(token, "|"));
  if (bar) reject(bar, "this is the text of one tape", "Give each tape its own --tape.");
  return withoutEnd(tokens.map(readSymbol), BLANK);
}

/** The tapes of a `tape:` line, parted by `|`. Those left out are empty. */
export function readSample(tokens: readonly Token[], count: number): Tapes {
  const groups: Token[][] = Array.from({ length: count }, () => []);
  let tape = 0;
  for (const token of tokens) {
    if (!isMark(token, "|")) groups[tape].push(token);
    else if (++tape >= count) reject(token, `the machine has only ${counted(count, "tape")}`);
  }
  return groups.map(readTape);
}

export function printSample(tapes: Tapes): string {
  const used = tapes.slice(0, tapes.findLastIndex((tape) => tape.length > 0) + 1);
  return ["tape:", ...used.flatMap((tape, i) => [...i > 0 ? ["|"] : [], ...tape.map(printSymbol)])]
    .join(" ");
}

export function parseRtm(source: Source): Machine {
  const lines: Token[][] = [];
  const control = readLines(source, {
    example: "3 0/1 4",
    keys: { tape: (tokens) => lines.push(tokens) },
    action: readAction,
  });
  const tapes = control.rules.length > 0 ? widthOf(control.rules[0].action) : 1;
  return {
    ...control,
    tapes,
    samples: lines.map((tokens) => readSample(tokens, tapes)),
    layout: "rtm",
  };
}

export function printRtm(machine: Machine): string {
  return printLines(actions, machine, [], machine.samples.map(printSample));
}
