import { replaced } from "../shared/mod.ts";
import { BLANK, MOST_TAPES } from "./jflap.ts";
import { answerOf, isExact, type Machine, moveLetter, type Rule, statesOf } from "./machine.ts";
import { cannotHold, needHeadAtStart, renamed, symbolWriter } from "./printing.ts";
import { escaped } from "./xml.ts";

/** JFLAP has no order among rules, so a wildcard must exclude what its state's other rules read. */
function disjoint(machine: Machine): Rule[] {
  const anyState = machine.rules.find(({ from }) => from === null);
  if (anyState) cannotHold("jff", "this rule is for any state", anyState.at, "Name its states.");
  const exact = Map.groupBy(machine.rules.filter(isExact), ({ from }) => from);
  return machine.rules.map((rule) => {
    const others = exact.get(rule.from) ?? [];
    if (machine.tapes > 1 || rule.read[0] !== null || others.length === 0) return rule;
    if (others.length === 1) return { ...rule, read: [{ ...others[0].read[0]!, not: true }] };
    const why = "this rule reads what several others do not, and the format can leave out only one";
    cannotHold("jff", `${why} symbol`, rule.at, "Write a rule for each symbol instead.");
  });
}

/** JFLAP accepts in every final state, so another format's halting states go by their names. */
function finalStates({ format, halting, at }: Machine): ReadonlySet<string> {
  if (format === "jff") return halting;
  const accepting = [...halting].filter((state) => answerOf(state));
  const unknown = [...halting].filter((state) => answerOf(state) === undefined);
  if (accepting.length > 0) return new Set(accepting);
  if (unknown.length < 2) return new Set(unknown);
  const why = `it does not tell which of the states ${unknown[0]} and ${unknown[1]} accept`;
  cannotHold("jff", why, at, "Put accept or reject into their names.");
}

/** A file that JFLAP opens, with the states on a grid. */
export function printJflap(original: Machine): string {
  const machine = renamed(original, (state) => state.replace(/\p{C}|^$/gu, "_"));
  const { tapes, start, blank, input, haltsWithoutRule, undoes } = machine;
  const finals = finalStates(machine);
  if (tapes > MOST_TAPES) cannotHold("jff", `it has more than ${MOST_TAPES} tapes`, machine.at);
  needHeadAtStart(machine, "jff");
  const spell = symbolWriter(machine, "jff", BLANK, /^[\t\P{Cc}](?<![\p{Cs}\ufffe\uffff])$/u);
  const symbol = (own: string): string => own === blank ? "" : escaped(spell(own));
  const ids = new Map(statesOf(machine).map((state, id) => [state, id]));
  const columns = Math.ceil(Math.sqrt(ids.size));
  const states = [...ids].map(([name, id]) => {
    const [x, y] = [id % columns, Math.floor(id / columns)].map((place) => 80 + 160 * place);
    const marks = (name === start ? "<initial/>" : "") + (finals.has(name) ? "<final/>" : "");
    return `    <state id="${id}" name="${escaped(name)}"><x>${x}</x><y>${y}</y>${marks}</state>`;
  });
  const transitions = disjoint(machine).map(({ from, read, write, move, to, at }) => {
    const actions = read.map((reading, i) => {
      const exact = reading?.not ? undefined : reading?.symbol;
      const sign = [exact, write[i]].includes("~") ? "~" : tapes === 1 && exact === "!" && "!";
      if (sign && sign !== blank) {
        cannotHold("jff", `the symbol ${sign} would be a wildcard`, at, "Rename the symbol.");
      }
      if (tapes === 1 && reading?.symbol === "}" && blank !== "}") {
        cannotHold("jff", "the symbol } would bind a variable", at, "Rename the symbol.");
      }
      const tag = (name: string, text: string): string =>
        `<${name}${tapes > 1 ? ` tape="${i + 1}"` : ""}>${text}</${name}>`;
      const reads = reading?.not
        ? `!${escaped(spell(reading.symbol))}`
        : reading && symbol(reading.symbol);
      return tag("read", reads ?? "~") + tag("write", write[i] === null ? "~" : symbol(write[i])) +
        tag("move", moveLetter(move[i]));
    });
    const ends = `<from>${ids.get(from!)}</from><to>${ids.get(to ?? from!)}</to>`;
    return `    <transition>${ends}${actions.join("")}</transition>`;
  });
  const own = (input && ` input="${escaped(replaced(input, blank, () => BLANK))}"`) +
    (undoes ? ` undoes="${escaped(undoes)}"` : "") +
    (haltsWithoutRule === (finals.size === 0)
      ? ""
      : ` halts="${haltsWithoutRule ? "anywhere" : "final"}"`);
  return [
    '<?xml version="1.0" encoding="UTF-8" standalone="no"?>',
    "<structure>",
    "  <type>turing</type>",
    ...tapes > 1 ? [`  <tapes>${tapes}</tapes>`] : [],
    "  <automaton>",
    ...states,
    ...transitions,
    "  </automaton>",
    ...own ? [`  <volte${own}/>`] : [],
    "</structure>",
    "",
  ].join("\n");
}
