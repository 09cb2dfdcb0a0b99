import type { Place, Source } from "../../kit/mod.ts";
import { reject } from "../shared/mod.ts";
import { isOneSymbol, type Machine, type Rule } from "./machine.ts";

const DIRECTIONS: ReadonlyMap<string, number> = new Map([["l", -1], ["r", 1], ["*", 0]]);

function unlessWild(word: string): string | null {
  return word === "*" ? null : word;
}

function inputOf(source: Source): string[] {
  const found = /;.*\$INITIAL_TAPE:?[ \t]*(.*)/i.exec(source.text);
  if (!found) return [];
  const tape = found[1].trimEnd(), marker = tape.indexOf("*", 1);
  if (marker > 0) {
    const at = { source, offset: found.index + found[0].length - found[1].length + marker };
    reject(
      at,
      "a head that starts inside the input is not supported",
      "Remove the *, and let the machine walk there.",
    );
  }
  return [...tape.replace(/^\*/, "").replace(/\s/g, "_")];
}

/** Reads the text of Anthony Morphett's simulator. */
export function parseMorphett(source: Source): Machine {
  // The last of two rules for one state and symbol wins.
  const rules = new Map<string, Rule>();
  for (const line of source.text.matchAll(/^[^;\r\n]+/gm)) {
    const words = [...line[0].matchAll(/\S+/g)];
    if (words.length === 0) continue;
    const at = (i: number): Place => ({ source, offset: line.index + words[i].index });
    if (words.length < 5 || words.length > 6 || (words[5] && words[5][0] !== "!")) {
      reject(
        at(words.length < 5 ? 0 : 5),
        "a rule has five parts",
        "Write: state read write direction next. A comment starts with a semicolon.",
      );
    }
    const [from, read, write, direction, to] = words.map(([word]) => word);
    for (const i of [1, 2]) {
      if (!isOneSymbol(words[i][0])) {
        reject(at(i), `the symbol ${words[i][0]} is not one character`);
      }
    }
    const move = DIRECTIONS.get(direction.toLowerCase()) ??
      reject(at(3), `${direction} is no direction`, "Write l, r or *.");
    const reading = read === "*" ? null : { symbol: read };
    rules.set(`${from} ${read}`, {
      from: unlessWild(from),
      read: [reading],
      write: [unlessWild(write)],
      move: [move],
      to,
      at: at(0),
    });
  }
  if (rules.size === 0) reject({ source, offset: 0 }, "the machine has no rule");
  const named = new Set(rules.values().map(({ from }) => from));
  // A breakpoint may also stand right against the next state.
  const target = (to: string): string | null =>
    unlessWild(named.has(to) ? to : to.replace(/(?<=.)!$/, ""));
  const all = [...rules.values()].map((rule) => ({ ...rule, to: target(rule.to!) })).sort((a, b) =>
    +!a.read[0] - +!b.read[0]
  );
  const halting = new Set(all.flatMap(({ to }) => to !== null && /^halt/i.test(to) ? [to] : []));
  return {
    source,
    tapes: 1,
    blank: "_",
    start: "0",
    rules: all,
    halting,
    haltsWithoutRule: false,
    input: inputOf(source),
  };
}
