import type { Source } from "../../kit/mod.ts";
import { reject } from "../shared/mod.ts";
import { type Machine, MOVES, type Rule } from "./machine.ts";

const HINT =
  "A machine is written like 1RB1LB_1LA1RZ: write, move and next state for each symbol, with _ between states.";

/** Reads bbchallenge notation. */
export function parseBbchallenge(source: Source): Machine {
  const [word, extra] = source.text.matchAll(/\S+/g).take(2);
  if (!word) reject({ source, offset: 0 }, "the file is empty", HINT);
  if (extra) {
    reject({ source, offset: extra.index }, "a file holds one machine, without spaces", HINT);
  }
  const rows = word[0].split("_"), symbols = Math.max(1, Math.round(rows[0].length / 3));
  if (rows.length > 26 || symbols > 10) {
    reject({ source, offset: word.index }, "this notation ends at 26 states and 10 symbols");
  }
  const states = rows.map((_, i) => String.fromCharCode(65 + i));
  const rules: Rule[] = [];
  let offset = word.index;
  rows.forEach((row, state) => {
    if (row.length !== 3 * symbols) {
      reject(
        { source, offset },
        `the state ${states[state]} has ${row.length} characters, not ${3 * symbols}`,
        HINT,
      );
    }
    for (let symbol = 0; symbol < symbols; symbol++, offset += 3) {
      const at = { source, offset }, entry = row.slice(3 * symbol, 3 * symbol + 3).toUpperCase();
      if (entry === "---") continue;
      const [write, move, to] = entry;
      if (!/^\d[LR][A-Z]$/.test(entry)) {
        reject(at, `${JSON.stringify(entry)} is no transition`, HINT);
      }
      if (+write >= symbols) {
        reject(at, `there is no symbol ${write}: this machine has 0 to ${symbols - 1}`);
      }
      rules.push({
        from: states[state],
        read: [{ symbol: `${symbol}` }],
        write: [write],
        move: [MOVES.get(move)!],
        to,
        at,
      });
    }
    offset++;
  });
  const halting = new Set(rules.map(({ to }) => to!).filter((to) => !states.includes(to)));
  return {
    source,
    tapes: 1,
    blank: "0",
    start: "A",
    rules,
    halting,
    haltsWithoutRule: false,
    input: [],
  };
}
