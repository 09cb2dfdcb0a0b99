/** Reads the YAML of turingmachine.io, bare or as that site exports it. */
import { isOneSymbol, lineOf, printCharacter, reject, replaced } from "../shared/mod.ts";
import type { Draft } from "./draft.ts";
import { type Machine, MOVES } from "./machine.ts";
import { type Entry, isMapping, isText, type Node, Tree } from "./yaml_tree.ts";

/** A key that the site ignores: the states outside which a run that finds no rule has failed. */
export const FINAL_KEY = "volte-final";
/** Another: how the runs halt that an inverse undoes. */
export const INVERSE_KEY = "volte-undoes-runs-that-halt";

const INSTRUCTION = "An instruction is L, R, a synonym, or {write: x, R: next}.";

interface Instruction {
  readonly write: string | null;
  readonly move: number;
  readonly to: string | null;
}

function textOf(node: Node, what: string): string {
  return isText(node.value)
    ? `${node.value}`
    : reject(node, `expected ${what}`, "Put it in quotes.");
}

function symbolOf(node: Node): string {
  const text = node.value === null ? "" : textOf(node, "a symbol");
  if (isOneSymbol(text)) return text;
  const hint = "Put a space or a sign in quotes: ' '.";
  reject(node, `the symbol ${JSON.stringify(text)} is not one character`, hint);
}

/** A key holds symbols parted by commas. Two empty parts in a row are a comma, as in '0,,,x'. */
function symbolsOf(key: string): string[] {
  const symbols: string[] = [];
  for (const part of key.split(",")) {
    if (part === "" && symbols.at(-1) === "") symbols[symbols.length - 1] = ",";
    else symbols.push(part);
  }
  return symbols;
}

function instructionOf(tree: Tree, node: Node, state: (node: Node) => string): Instruction {
  if (Array.isArray(node.value)) {
    reject(
      node,
      "nondeterminism is not supported, and this is a list of instructions",
      INSTRUCTION,
    );
  }
  if (node.value === null) reject(node, "the instruction is missing", INSTRUCTION);
  const fields: Map<string, Node | undefined> = isMapping(node.value)
    ? tree.fields(node, "an instruction")
    : new Map([[textOf(node, "an instruction"), undefined]]);
  const moves = [...fields.keys()].filter((key) => key !== "write");
  const stray = moves.find((key) => !MOVES.has(key.toUpperCase()));
  if (stray !== undefined) {
    reject(node, `${JSON.stringify(stray)} is no move or synonym`, INSTRUCTION);
  }
  if (moves.length !== 1) reject(node, "an instruction has exactly one move", INSTRUCTION);
  const next = fields.get(moves[0]), write = fields.get("write");
  return {
    write: write ? symbolOf(write) : null,
    move: MOVES.get(moves[0].toUpperCase())!,
    to: next?.value == null ? null : state(next),
  };
}

/** The machine's own text, from inside `source code` if the file is an export. */
function unwrapped(draft: Draft): Tree {
  const { text } = draft.source, tree = new Tree(draft, text);
  const code = tree.fields(tree.root, "the file").get("source code");
  if (typeof code?.value !== "string") return tree;
  const header = /^\|[^\r\n]*/.exec(text.slice(code.offset, code.end));
  if (!header) return new Tree(draft, code.value, code);
  // With all before it blanked out, the wrapped text keeps its places in the file.
  const start = code.offset + header[0].length;
  const before = replaced(text.slice(0, start), /[^\r\n]/g, () => " ");
  return new Tree(draft, before + text.slice(start, code.end));
}

/** YAML reads 0011 as the number 9, and the site then runs on that. */
function inputOf({ draft, place }: Tree, node: Node | undefined): string {
  if (node?.value == null) return "";
  const input = node.value ? textOf(node, "the input") : "";
  const typed = place ? "" : draft.source.text.slice(node.offset, node.end).trim();
  if (typeof node.value !== "string" && typed !== input) {
    const message = `this input is not in quotes, so YAML makes it ${JSON.stringify(input)}`;
    draft.warn(node, message, "Put it in quotes to have it read as it is typed.");
  }
  return input;
}

/** The entry that holds for each symbol of a state. As on the site, the last one wins. */
function rowOf(tree: Tree, state: Entry): Map<string, Entry> {
  const row = new Map<string, Entry>();
  for (const entry of tree.entries(state, `the state ${state.key}`)) {
    for (const symbol of symbolsOf(entry.key)) {
      const earlier = row.get(symbol), shown = printCharacter(symbol);
      if (earlier && earlier !== entry) {
        const other = `another${lineOf({ at: earlier.keyAt })}`;
        tree.draft.warn(entry.keyAt, `for the symbol ${shown}, this rule replaces ${other}`);
      }
      if (isOneSymbol(symbol)) row.set(symbol, entry);
      else tree.draft.warn(entry.keyAt, `${shown} is not one character, so it is never read`);
    }
  }
  return row;
}

export function parseYaml(draft: Draft): Machine {
  const tree = unwrapped(draft), top = tree.fields(tree.root, "the file");
  const tapes = top.get("tapes");
  if (tapes && tapes.value !== 1) {
    reject(tapes.keyAt, "the variant of this format for several tapes is not supported");
  }
  const required = (key: string): Node => {
    const node = top.get(key), hint = "It needs blank, start state and table.";
    if (node?.value != null) return node;
    reject(node?.keyAt ?? draft.top, `the machine has no "${key}"`, hint);
  };
  const blank = symbolOf(required("blank")), table = tree.fields(required("table"), "the table");
  const synonyms = tree.fields(top.get("synonyms"), "the synonyms");
  const state = (node: Node): string => {
    const name = textOf(node, "a state"), hint = `To halt there, add "${name}:".`;
    if (table.has(name)) return name;
    reject(node, `the state ${JSON.stringify(name)} is not in the table`, hint);
  };
  const start = state(required("start state")), halting = new Set<string>();
  for (const from of [...table.values()].sort((a, b) => a.keyAt.offset - b.keyAt.offset)) {
    const row = [...rowOf(tree, from)].sort(([, a], [, b]) => a.keyAt.offset - b.keyAt.offset);
    if (row.length === 0) halting.add(from.key);
    for (const [symbol, entry] of row) {
      const { value } = entry, named = typeof value === "string" && value !== "L" && value !== "R";
      const { write, move, to } = instructionOf(tree, named && synonyms.get(value) || entry, state);
      draft.add(from.key, symbol, write, move, to ?? from.key, entry.keyAt);
    }
  }
  const final = top.get(FINAL_KEY);
  const named = final && [final.value ?? []].flat().map((value) => state({ ...final, value }));
  const stops = named ? new Set(named) : halting, undoes = top.get(INVERSE_KEY);
  return {
    format: "yaml",
    tapes: 1,
    blank,
    start,
    rules: draft.live(stops),
    halting: stops,
    haltsWithoutRule: !final,
    input: inputOf(tree, top.get("input")),
    head: 0,
    undoes: undoes && textOf(undoes, "a text"),
  };
}
