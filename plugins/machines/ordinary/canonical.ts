/** What counts when two ordinary machines are compared: not their format, names, blank or input. */
import { counted } from "../../kit/mod.ts";
import { type Listing, printCharacter } from "../shared/mod.ts";
import { type Machine, moveLetter, type Rule, statesOf } from "./machine.ts";
import { renamed } from "./printing.ts";

/** The rule with "unchanged" spelled out where it can be. */
function explicit(rule: Rule): Rule {
  const { from, read, write, to } = rule;
  const known = (i: number): string | null => read[i] && !read[i].not ? read[i].symbol : null;
  return { ...rule, write: write.map((symbol, i) => symbol ?? known(i)), to: to ?? from };
}

/** The machine without its input, and with its states numbered as they first occur. */
export function canonical(machine: Machine, keepNames = false): Machine {
  const bare = { ...machine, rules: machine.rules.map(explicit), input: "", head: 0, warnings: [] };
  if (keepNames) return bare;
  return renamed(bare, (state, i) => machine.halting.has(state) ? `halt${i}` : `${i}`);
}

function printAction({ read, write, move }: Rule, print: (symbol: string) => string): string {
  return read.map((reading, i) => {
    const reads = reading ? (reading.not ? "not " : "") + print(reading.symbol) : "any";
    return `${reads}/${write[i] === null ? "same" : print(write[i])},${moveLetter(move[i])}`;
  }).join(" ");
}

export function listing(machine: Machine): Listing {
  const { start, blank, haltsWithoutRule } = machine, rules = machine.rules.map(explicit);
  const common = (symbol: string): string => symbol === blank ? "blank" : symbol;
  const halting = statesOf(machine).filter((state) => machine.halting.has(state));
  // Where a missing rule halts, a halting state only keeps off the rules for any state.
  const named = !haltsWithoutRule || rules.some(({ from }) => from === null) ? halting : [];
  const tapes = counted(machine.tapes, "tape");
  const lacking = `without a rule it ${haltsWithoutRule ? "halts" : "is stuck"}`;
  const where = machine.undoes ? "it must halt on its first symbol" : "it may halt anywhere";
  return {
    start,
    rules: rules.map((rule) => ({ ...rule, action: printAction(rule, common) })),
    text: (i) =>
      `${rules[i].from ?? "*"} ${printAction(rules[i], printCharacter)} ${rules[i].to ?? "*"}`,
    facts: (number) => [
      { key: lacking, text: lacking },
      { key: `${named.map(number).sort()}`, text: `halting states: ${halting.join(" ")}` },
      { key: tapes, text: tapes },
      { key: where, text: where },
    ],
  };
}
