/** Reads a Turing machine that JFLAP saved. */
import { type Place, VolteError } from "../../kit/mod.ts";
import { isOneSymbol, MOST_FAULTS, reject } from "../shared/mod.ts";
import { clashes, nondeterminism } from "./check.ts";
import type { Draft } from "./draft.ts";
import { type Machine, MOVES, type Reading, type Rule } from "./machine.ts";
import { children, type Element, rootOf } from "./xml.ts";

export const BLANK = "□";
export const MOST_TAPES = 5;

function placeOf({ source }: Draft, { start }: Element): Place {
  return { source, offset: start };
}

/** JFLAP's ids are numbers, so 07 is 7. */
function idOf(text: string): string {
  return text.trim().replace(/^\+?0*(?=\d+$)/, "");
}

function readStates(
  draft: Draft,
  automaton: Element,
): { names: Map<string, string>; start: string; halting: Set<string> } {
  const names = new Map<string, string>(), taken = new Set<string>(), halting = new Set<string>();
  const innerMachines = new Set(
    children(automaton).filter((c) => children(c, "state", "block").length > 0).map((c) => c.name),
  );
  let start: { id: string; name: string } | undefined;
  for (const state of children(automaton, "block", "state")) {
    const at = placeOf(draft, state);
    const id = idOf(state.attributes.id ?? reject(at, "this state has no id"));
    if (names.has(id)) reject(at, `the state id ${id} is used twice`);
    let name = children(state, "name")[0]?.text.trim() || state.attributes.name || `q${id}`;
    if (children(state, "tag").some((tag) => innerMachines.has(tag.text.trim()))) {
      reject(at, `building blocks are not supported, and ${name} is one`);
    }
    while (taken.has(name)) name += `_${id}`;
    names.set(id, name);
    taken.add(name);
    if (children(state, "final").length > 0) halting.add(name);
    if (children(state, "initial").length === 0) continue;
    if (start) {
      draft.warn(at, `${name} is a second initial state; the one with the higher id counts`);
    }
    if (!start || +id > +start.id) start = { id, name };
  }
  if (!start) reject(placeOf(draft, automaton), "the machine has no initial state");
  return { names, start: start.name, halting };
}

function symbolOf(text: string, at: Place): string {
  if (text === "" || isOneSymbol(text)) return text || BLANK;
  reject(
    at,
    text.includes("}")
      ? `JFLAP's variables are not supported, and ${text} binds one`
      : `the symbol ${JSON.stringify(text)} is not one character`,
  );
}

function readingOf(draft: Draft, tapes: number, text: string, at: Place): Reading {
  if (text === "~") return null;
  if (text === "!}" || (text === "}" && tapes === 1)) {
    draft.warn(at, "this reads the symbol }, but JFLAP takes that for a variable and fails");
  }
  if (!text.startsWith("!")) return { symbol: symbolOf(text, at) };
  if (tapes === 1) return { symbol: symbolOf(text.slice(1), at), not: true };
  if (text !== "!") draft.warn(at, "JFLAP negates on one tape only, so this reads the symbol !");
  return { symbol: "!" };
}

function readRule(
  draft: Draft,
  element: Element,
  tapes: number,
  names: Map<string, string>,
): Rule {
  const at = placeOf(draft, element);
  draft.tick(at);
  if (element.attributes.block === "true") {
    reject(at, "building blocks are not supported, and this is a block transition");
  }
  const [from, to] = ["from", "to"].map((end) => {
    const [own = reject(at, `this transition has no <${end}>`)] = children(element, end);
    return names.get(idOf(own.text)) ??
      reject(
        placeOf(draft, own),
        `there is no state with the id ${JSON.stringify(own.text.trim())}`,
      );
  });
  /** JFLAP takes the last element for each tape, and `missing` if there is none. */
  const perTape = <T>(name: string, missing: string, read: (text: string, at: Place) => T): T[] => {
    const values = Array<T>(tapes).fill(read(missing, at));
    for (const own of children(element, name)) {
      const tape = Number(own.attributes.tape || 1), { text } = own, place = placeOf(draft, own);
      if (!(tape - 1 in values)) reject(place, `the machine has no tape ${own.attributes.tape}`);
      values[tape - 1] = read(/^!?[^\n]$/.test(text) ? text : text.trim(), place);
    }
    return values;
  };
  const moveOf = (text: string, at: Place): number =>
    MOVES.get(text.toUpperCase()) ??
      reject(at, `${JSON.stringify(text)} is no move`, "A move is L, R or S.");
  return {
    from,
    read: perTape("read", "", (text, at) => readingOf(draft, tapes, text, at)),
    write: perTape("write", "", (text, at) => text === "~" ? null : symbolOf(text, at)),
    move: perTape("move", "R", moveOf),
    to,
    at,
  };
}

export function parseJflap(draft: Draft): Machine {
  const root = rootOf(draft.source, draft.limits), [type] = children(root, "type");
  // JFLAP 7.1 saves as turingbb from its editor for building blocks, whether or not any is used.
  if (!/^turing(bb)?$/i.test(type?.text.trim() ?? "")) {
    const found = JSON.stringify(type?.text.trim() ?? "missing");
    reject(placeOf(draft, type ?? root), `this is no Turing machine: its JFLAP type is ${found}`);
  }
  const [automaton = root] = children(root, "automaton");
  const [count] = [...children(root, "tapes"), ...children(automaton, "tapes")];
  const tapes = count ? Number(count.text) : 1;
  if (!Number.isInteger(tapes) || tapes < 1 || tapes > MOST_TAPES) {
    reject(placeOf(draft, count), `a JFLAP machine has 1 to ${MOST_TAPES} tapes`);
  }
  const { names, start, halting } = readStates(draft, automaton), seen = new Set<string>();
  for (const element of children(automaton, "transition")) {
    const rule = readRule(draft, element, tapes, names);
    const key = JSON.stringify({ ...rule, at: undefined });
    if (!seen.has(key)) draft.rules.push(rule);
    seen.add(key);
  }
  const rules = draft.live(halting);
  const faults = clashes(rules).take(MOST_FAULTS).map(nondeterminism).toArray();
  if (faults.length > 0) throw new VolteError(faults);
  // JFLAP ignores this element. Without it, only a machine that has no final state halts anywhere.
  const { input = "", undoes, halts = halting.size > 0 ? "final" : "anywhere" } =
    children(root, "volte")[0]?.attributes ?? {};
  const haltsWithoutRule = halts === "anywhere";
  return {
    format: "jff",
    tapes,
    blank: BLANK,
    start,
    rules,
    halting,
    haltsWithoutRule,
    input,
    head: 0,
    undoes,
  };
}
