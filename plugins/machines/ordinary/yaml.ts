/** The YAML of turingmachine.io, bare or as that site exports it. */
import type { Source } from "../../kit/mod.ts";
import { reject } from "../shared/mod.ts";
import { isOneSymbol, type Machine, MOVES, type Rule } from "./machine.ts";
import { refuseNondeterminism } from "./overlap.ts";
import { parseTree, type Tree } from "./yaml_tree.ts";

const INSTRUCTION = "An instruction is L, R, a synonym, or {write: x, R: next}.";

function isEmpty(node: Tree | undefined): boolean {
  return !node || (node.kind === "scalar" && node.plain && /^(|~|null)$/i.test(node.text));
}

function textOf(node: Tree, what: string): string {
  return node.kind === "scalar" ? node.text : reject(node, `expected ${what}`);
}

function symbolOf(node: Tree): string {
  const text = textOf(node, "a symbol");
  return isOneSymbol(text) ? text : reject(
    node,
    `the symbol ${JSON.stringify(text)} is not one character`,
    "Put a space or a sign in quotes: ' '.",
  );
}

/** A key is a symbol, a list of them, or symbols parted by commas, as in '0,1,,,x'. */
function symbolsOf(key: Tree): string[] {
  if (key.kind === "sequence") return key.items.map(symbolOf);
  const text = textOf(key, "a symbol");
  return /^.(,.)+$/su.test(text) ? [...text].filter((_, i) => i % 2 === 0) : [symbolOf(key)];
}

/** An empty value counts as an empty mapping. */
function entriesOf(node: Tree | undefined, what: string): [key: Tree, value: Tree][] {
  if (!node || isEmpty(node)) return [];
  if (node.kind !== "mapping") reject(node, `expected key: value lines for ${what}`);
  return node.items.flatMap((key, i): [Tree, Tree][] => {
    if (i % 2 === 1) return [];
    if (key.kind === "scalar" && key.text === "<<") {
      reject(
        key,
        "YAML's merge key << is not supported",
        "Write the entries out, or use synonyms.",
      );
    }
    return [[key, node.items[i + 1]]];
  });
}

function fieldsOf(node: Tree | undefined, what: string): Map<string, Tree> {
  const fields = new Map<string, Tree>();
  for (const [key, value] of entriesOf(node, what)) {
    const name = textOf(key, "a key");
    if (fields.has(name)) reject(key, `${JSON.stringify(name)} stands twice in ${what}`);
    fields.set(name, value);
  }
  return fields;
}

function instructionOf(
  node: Tree,
  state: (node: Tree) => string,
): Pick<Rule, "write" | "move" | "to"> {
  const fields: Map<string, Tree | undefined> = node.kind === "mapping"
    ? fieldsOf(node, "an instruction")
    : new Map([[textOf(node, "an instruction"), undefined]]);
  const moves = [...fields.keys()].filter((key) => key !== "write");
  const stray = moves.find((key) => !MOVES.has(key.toUpperCase()));
  if (stray !== undefined) {
    reject(node, `${JSON.stringify(stray)} is no move or synonym`, INSTRUCTION);
  }
  if (moves.length !== 1) reject(node, "an instruction has exactly one move", INSTRUCTION);
  const next = fields.get(moves[0]), write = fields.get("write");
  return {
    write: [write ? symbolOf(write) : null],
    move: [MOVES.get(moves[0].toUpperCase())!],
    to: isEmpty(next) ? null : state(next!),
  };
}

/** The machine's own fields, from inside `source code` if the file is an export. */
function unwrapped(source: Source): Map<string, Tree> {
  const fields = fieldsOf(parseTree(source), "the file"), code = fields.get("source code");
  if (code?.kind !== "scalar") return fields;
  if (code.literalEnd === undefined) {
    return fieldsOf(
      parseTree({ name: `${source.name} (source code)`, text: code.text }),
      "the source code",
    );
  }
  // With all before it blanked out, the wrapped text keeps its places in the file.
  const text = source.text.slice(0, code.offset).replace(/[^\r\n]/g, " ") +
    source.text.slice(code.offset, code.literalEnd);
  return fieldsOf(parseTree(source, text), "the source code");
}

export function parseYaml(source: Source): Machine {
  const top = unwrapped(source);
  const required = (key: string): Tree =>
    top.get(key) ??
      reject(
        { source, offset: 0 },
        `the machine has no "${key}"`,
        "It needs blank, start state and table.",
      );
  const blank = symbolOf(required("blank"));
  const table = fieldsOf(required("table"), "the table"),
    synonyms = fieldsOf(top.get("synonyms"), "the synonyms");
  const state = (node: Tree): string => {
    const name = textOf(node, "a state");
    return table.has(name) ? name : reject(
      node,
      `the state ${JSON.stringify(name)} is not in the table`,
      `To halt there, add "${name}:".`,
    );
  };
  const start = state(required("start state"));
  const rules = [...table].flatMap(([from, row]) =>
    entriesOf(row, `the state ${from}`).flatMap(([key, value]) => {
      const action = instructionOf(
        value.kind === "scalar" && synonyms.get(value.text) || value,
        state,
      );
      return symbolsOf(key).map((symbol): Rule => ({
        from,
        read: [{ symbol }],
        ...action,
        at: { source, offset: key.offset },
      }));
    })
  );
  refuseNondeterminism(rules);
  const input = isEmpty(top.get("input")) ? [] : [...textOf(top.get("input")!, "the input")];
  return {
    source,
    tapes: 1,
    blank,
    start,
    rules,
    halting: new Set(),
    haltsWithoutRule: true,
    input,
  };
}
