// deno-lint-ignore-file no-import-prefix -- a project that imports mod.ts lacks our import map
import { parseXml, XmlElement, XmlError } from "npm:@rgrove/parse-xml@5.0.0";
import type { Place, Source } from "../../kit/mod.ts";
import { reject } from "../shared/mod.ts";
import { isOneSymbol, type Machine, MOVES, type Reading, type Rule } from "./machine.ts";
import { refuseNondeterminism } from "./overlap.ts";

const BLANK = "□";
const MOST_TAPES = 5;

function children(parent: XmlElement | undefined, ...names: string[]): XmlElement[] {
  return parent?.children.filter((child): child is XmlElement =>
    child instanceof XmlElement && names.includes(child.name)
  ) ?? [];
}

function rootOf(source: Source): XmlElement {
  // XML allows nothing before its declaration, but files that were pasted often have blank lines there.
  const text = source.text.replace(/^\s+<\?xml[^>]*>/, (start) => " ".repeat(start.length));
  try {
    return parseXml(text, { includeOffsets: true }).root!;
  } catch (error) {
    if (!(error instanceof XmlError)) throw error;
    reject(
      { source, offset: [...text].slice(0, error.pos).join("").length },
      `this is not XML: ${error.message.replace(/ \(line .*/s, "")}`,
    );
  }
}

/** Reads a Turing machine that JFLAP saved. */
export function parseJflap(source: Source): Machine {
  const at = ({ start }: XmlElement): Place => ({ source, offset: start });
  const root = rootOf(source), [type] = children(root, "type");
  // JFLAP 7.1 saves as turingbb from its editor for building blocks, whether or not any is used.
  if (!/^turing(bb)?$/i.test(type?.text.trim() ?? "")) {
    reject(
      at(type ?? root),
      `this is no Turing machine: its JFLAP type is ${
        JSON.stringify(type?.text.trim() ?? "missing")
      }`,
    );
  }
  const [automaton = root] = children(root, "automaton");
  const [count] = [...children(root, "tapes"), ...children(automaton, "tapes")],
    tapes = count ? Number(count.text) : 1;
  if (!Number.isInteger(tapes) || tapes < 1 || tapes > MOST_TAPES) {
    reject(at(count), `a JFLAP machine has 1 to ${MOST_TAPES} tapes`);
  }

  const names = new Map<string, string>(), taken = new Set<string>(), halting = new Set<string>();
  const inhabited = new Set(
    automaton.children.flatMap((c) =>
      c instanceof XmlElement && children(c, "state", "block").length > 0 ? [c.name] : []
    ),
  );
  let start: string | undefined;
  for (const state of children(automaton, "state", "block")) {
    const id = state.attributes.id?.trim() ?? reject(at(state), "this state has no id");
    if (names.has(id)) reject(at(state), `the state id ${id} is used twice`);
    let name = state.attributes.name || `q${id}`;
    if (children(state, "tag").some((tag) => inhabited.has(tag.text.trim()))) {
      reject(at(state), `building blocks are not supported, and ${name} is one`);
    }
    while (taken.has(name)) name += `_${id}`;
    names.set(id, name);
    taken.add(name);
    if (children(state, "final").length > 0) halting.add(name);
    if (children(state, "initial").length === 0) continue;
    if (start !== undefined) reject(at(state), `${name} is a second initial state, after ${start}`);
    start = name;
  }
  if (start === undefined) reject(at(automaton), "the machine has no initial state");

  const rules = children(automaton, "transition").map((transition): Rule => {
    if (transition.attributes.block === "true") {
      reject(at(transition), "building blocks are not supported, and this is a block transition");
    }
    const [from, to] = ["from", "to"].map((end) => {
      const [element = reject(at(transition), `this transition has no <${end}>`)] = children(
        transition,
        end,
      );
      return names.get(element.text.trim()) ??
        reject(at(element), `there is no state with the id ${JSON.stringify(element.text.trim())}`);
    });
    const perTape = <T>(name: string, read: (text: string, at: Place) => T): T[] => {
      const elements = children(transition, name);
      return Array.from({ length: tapes }, (_, i) => {
        const element = elements.find(({ attributes }) => Number(attributes.tape ?? 1) === i + 1);
        if (!element || elements.length !== tapes) {
          reject(
            at(transition),
            `this transition needs one <${name}> for each of its ${
              tapes === 1 ? "1 tape" : `${tapes} tapes`
            }`,
          );
        }
        return read(
          element.text.length > 1 ? element.text.trim() : element.text.replace("\n", ""),
          at(element),
        );
      });
    };
    const move = perTape(
      "move",
      (text, at) =>
        MOVES.get(text.toUpperCase()) ??
          reject(at, `${JSON.stringify(text)} is no move`, "A move is L, R or S."),
    );
    return {
      from,
      read: perTape("read", readingOf),
      write: perTape("write", (text, at) => text === "~" ? null : symbolOf(text, at)),
      move,
      to,
      at: at(transition),
    };
  });
  refuseNondeterminism(rules.filter(({ from }) => !halting.has(from!)));
  // A machine without final states can only accept by halting.
  return {
    source,
    tapes,
    blank: BLANK,
    start,
    rules,
    halting,
    haltsWithoutRule: halting.size === 0,
    input: [],
  };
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

function readingOf(text: string, at: Place): Reading {
  if (text === "~") return null;
  return text.startsWith("!")
    ? { symbol: symbolOf(text.slice(1), at), not: true }
    : { symbol: symbolOf(text, at) };
}
