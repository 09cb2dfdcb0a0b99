/** The notation of bbchallenge. */
import { reject } from "../shared/mod.ts";
import type { Draft } from "./draft.ts";
import {
  alphabetOf,
  answerOf,
  type Machine,
  moveLetter,
  MOVES,
  statesOf,
  transitions,
} from "./machine.ts";
import { cannotHold, plainRules, symbolWriter } from "./printing.ts";

const HINT =
  "A machine is written like 1RB1LB_1LA1RZ: write, move and next state for each symbol, with _ between states.";
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

export function parseBbchallenge(draft: Draft): Machine {
  const { source } = draft, [word, extra] = source.text.matchAll(/\S+/g).take(2);
  if (!word) reject(draft.top, "the file is empty", HINT);
  if (extra) {
    reject({ source, offset: extra.index }, "a file holds one machine, without spaces", HINT);
  }
  const rows = word[0].split("_", 27), symbols = Math.max(1, Math.round(rows[0].length / 3));
  if (rows.length > 26 || symbols > 10) {
    reject({ source, offset: word.index }, "this notation ends at 26 states and 10 symbols");
  }
  const halting = new Set<string>();
  let offset = word.index;
  rows.forEach((row, state) => {
    if (row.length !== 3 * symbols) {
      const message = `the state ${LETTERS[state]} has ${row.length} characters, not ${
        3 * symbols
      }`;
      reject({ source, offset }, message, HINT);
    }
    for (let symbol = 0; symbol < symbols; symbol++, offset += 3) {
      const at = { source, offset }, entry = row.slice(3 * symbol, 3 * symbol + 3).toUpperCase();
      if (/^[\d-][LR-]-$/.test(entry)) continue;
      const [write, move, to] = entry;
      if (!/^\d[LR][A-Z]$/.test(entry)) {
        reject(at, `${JSON.stringify(entry)} is no transition`, HINT);
      }
      if (+write >= symbols) {
        reject(at, `there is no symbol ${write}: this machine has 0 to ${symbols - 1}`);
      }
      if (LETTERS.indexOf(to) >= rows.length) halting.add(to);
      draft.add(LETTERS[state], `${symbol}`, write, MOVES.get(move)!, to, at);
    }
    offset++;
  });
  return {
    format: "bb",
    tapes: 1,
    blank: "0",
    start: "A",
    rules: draft.rules,
    halting,
    haltsWithoutRule: true,
    input: "",
    head: 0,
  };
}

export function printBbchallenge(original: Machine): string {
  const { start, blank, halting, at } = original, spell = symbolWriter(original, "bb", "0", /^\d$/);
  const machine = { ...original, rules: plainRules(original, "bb", false) };
  const other = "Choose another format, such as tm.";
  if (machine.input) cannotHold("bb", "it has an input, and the format has none", at, other);
  const all = statesOf(machine), stops = all.filter((s) => s !== start && halting.has(s));
  // States keep their letters where they have them.
  const lettered = start === "A" && all.every((state) => /^[A-Z]$/.test(state));
  const working = [...new Set([start, ...machine.rules.map(({ from }) => from!), ...all])]
    .filter((state) => state === start || !halting.has(state));
  const last = LETTERS.indexOf(working.toSorted().at(-1)!);
  const keep = lettered && stops.every((state) => LETTERS.indexOf(state) > last);
  if (!keep && (stops.length > 1 || stops.some((state) => answerOf(state) !== undefined))) {
    cannotHold(
      "bb",
      "the name of its halting state is its answer, and the format has no names",
      at,
      other,
    );
  }
  if (machine.undoes) cannotHold("bb", "it is an inverse, which must be able to fail", at, other);
  const rows = keep ? [...LETTERS.slice(0, last + 1)] : working;
  if (rows.length + stops.length > 26) cannotHold("bb", "it has more than 26 states", at, other);
  const letter = (state: string): string =>
    keep ? state : LETTERS[stops.includes(state) ? 25 - stops.indexOf(state) : rows.indexOf(state)];
  const next = transitions(machine),
    most = Math.max(1, ...alphabetOf(machine).map((s) => +spell(s)));
  const entry = (state: string, symbol: number): string => {
    const step = next(state, [symbol === 0 ? blank : `${symbol}` === blank ? "" : `${symbol}`]);
    if (step) return spell(step.write[0]) + moveLetter(step.move[0]) + letter(step.to);
    if (machine.haltsWithoutRule) return "---";
    cannotHold("bb", "it fails where it has no rule, and the format would halt there", at, other);
  };
  const row = (state: string): string =>
    Array.from({ length: most + 1 }, (_, symbol) => entry(state, symbol)).join("");
  return `${rows.map(row).join("_")}\n`;
}
