/** The text of Anthony Morphett's simulator. */
import type { Place } from "../../kit/mod.ts";
import { HEAD_MARK, isOneSymbol, lineOf, reject, replaced } from "../shared/mod.ts";
import type { Draft } from "./draft.ts";
import { type Machine, type Rule, transitions } from "./machine.ts";
import { cannotHold, needOneTape, renamed, symbolWriter } from "./printing.ts";

const DIRECTIONS = "l*r", HALTS = /^halt/i, TAPE = /\$INITIAL_TAPE:?[ \t]*/i;
/** The simulator has no such things, so they stand in comments. */
const STUCK = "; volte-stuck: a run that finds no rule has failed.";
const INVERSE = "; volte-inverse: undoes the runs that halt ";

function unlessWild(word: string): string | null {
  return word === "*" ? null : word;
}

function readRule(draft: Draft, text: string, offset: number): void {
  const words = text.trim().split(/\s+/, 7), [from, read, write, direction, to] = words;
  const { source } = draft;
  const at = (word: number): Place => ({
    source,
    offset: offset + text.matchAll(/\S+/g).drop(word).next().value!.index,
  });
  if (words.length < 5 || words.length > 6 || (words[5] ?? "!") !== "!") {
    reject(
      at(words.length < 5 ? 0 : 5),
      "a rule has five parts",
      "In Morphett's format they are: state read write direction next. A comment starts with a semicolon.",
    );
  }
  for (const i of [1, 2]) {
    if (!isOneSymbol(words[i])) reject(at(i), `the symbol ${words[i]} is not one character`);
  }
  const move = direction.length === 1 ? DIRECTIONS.indexOf(direction.toLowerCase()) : -1;
  if (move < 0) reject(at(3), `${direction} is no direction`, "Write l, r or *.");
  const place = { source, offset: offset + text.search(/\S/) };
  draft.add(
    unlessWild(from),
    unlessWild(read),
    unlessWild(write),
    move - 1,
    unlessWild(to),
    place,
  );
}

/** The last of two rules for one state and symbol wins. */
function withoutRepeats(draft: Draft, rules: readonly Rule[]): Rule[] {
  const bySymbol = new Map<string | undefined, Map<string | null, Rule>>(), lost = new Set<Rule>();
  for (const rule of rules) {
    draft.tick(rule.at);
    const byState = bySymbol.getOrInsertComputed(rule.read[0]?.symbol, () => new Map());
    const earlier = byState.get(rule.from);
    byState.set(rule.from, rule);
    if (!earlier) continue;
    lost.add(earlier);
    draft.warn(
      rule.at,
      `this rule replaces an earlier one${lineOf(earlier)} for the same state and symbol`,
      "The simulator's nondeterministic variant, which picks either, is not supported.",
    );
  }
  return rules.filter((rule) => !lost.has(rule));
}

export function parseMorphett(draft: Draft): Machine {
  if (/^\s*\{\s*"program"\s*:/.test(draft.source.text)) {
    const hint = "Save only its program. Volte runs that on an endless tape, deterministically.";
    reject(draft.top, "this is a saved state of the simulator", hint);
  }
  let tape = "", haltsWithoutRule = true, undoes: string | undefined;
  for (const { 0: line, index } of draft.source.text.matchAll(/[^\r\n]+/g)) {
    const semicolon = line.indexOf(";"), code = semicolon < 0 ? line : line.slice(0, semicolon);
    if (code.trim()) readRule(draft, code, index);
    if (semicolon < 0) continue;
    const comment = line.slice(semicolon), found = TAPE.exec(comment);
    if (comment.startsWith(INVERSE)) undoes = comment.slice(INVERSE.length).trim();
    else if (found) tape = comment.slice(found.index + found[0].length).trimEnd();
    if (/^;\s*volte-stuck:/.test(comment)) haltsWithoutRule = false;
  }
  if (draft.rules.length === 0) reject(draft.top, "the machine has no rule");
  const halting = new Set<string>();
  for (const { from, to } of draft.rules) {
    for (const state of [from, to]) if (state !== null && HALTS.test(state)) halting.add(state);
  }
  const before = tape.slice(0, Math.max(0, tape.indexOf(HEAD_MARK)));
  let head = 0;
  for (const _ of before) head++;
  return {
    format: "tm",
    tapes: 1,
    blank: "_",
    start: "0",
    rules: withoutRepeats(draft, draft.live(halting)),
    halting,
    haltsWithoutRule,
    input: replaced(tape, /[*\s]/g, (found) => found === HEAD_MARK ? "" : "_"),
    head,
    undoes,
  };
}

/** The simulator starts in the state 0, and halts in those whose names begin with halt. */
function withMorphettNames(machine: Machine): Machine {
  const { start, halting, haltsWithoutRule, rules } = machine;
  const busy = new Set(rules.map(({ from }) => from));
  return renamed(machine, (state) => {
    const name = state.replace(/[\s;]|^\*?$/g, "_");
    if (state === start) return "0";
    if (halting.has(state)) return HALTS.test(name) ? name : `halt-${name}`;
    const halts = haltsWithoutRule && !busy.has(state) && !busy.has(null);
    return HALTS.test(name) && !halts ? `no-${name}` : name;
  });
}

export function printMorphett(original: Machine): string {
  needOneTape(original, "tm");
  const allowed = original.format === "tm" ? /^[^\s*]/ : /^[^\s*;]/;
  const spell = symbolWriter(original, "tm", "_", allowed);
  const machine = withMorphettNames(original);
  const { rules, input, head, at } = machine, next = transitions(machine);
  if (machine.halting.has("0") || !rules.some(({ from }) => (from ?? "0") === "0")) {
    cannotHold("tm", "no rule leaves its start state", at);
  }
  const lines = rules.map(({ from, read: [reading], write: [write], move: [move], to, at }) => {
    if (reading?.not && !next(from!, [reading.symbol])) {
      const why = "this rule reads all symbols but one, and no other rule reads that one";
      cannotHold("tm", why, at);
    }
    const read = reading && !reading.not ? spell(reading.symbol) : "*";
    const written = write === null ? "*" : spell(write);
    return `${from ?? "*"} ${read} ${written} ${DIRECTIONS[move + 1]} ${to ?? "*"}`;
  });
  if (!machine.haltsWithoutRule) lines.push(STUCK);
  if (machine.undoes) lines.push(INVERSE + machine.undoes);
  let cut = 0;
  for (let cell = 0; cell < head; cell++) cut += input.codePointAt(cut)! > 0xffff ? 2 : 1;
  const tape = head > 0 ? input.slice(0, cut) + HEAD_MARK + input.slice(cut) : input;
  if (tape) lines.push(`; $INITIAL_TAPE: ${replaced(tape, machine.blank, () => "_")}`);
  return `${lines.join("\n")}\n`;
}
