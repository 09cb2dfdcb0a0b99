/** The plain text of machines: `key: …` lines, and one rule a line, `FROM action TO`. */
import { type Fault, type Place, type Source, VolteError } from "../../kit/mod.ts";
import type { Actions, Automaton, Rule } from "./automaton.ts";
import { BARE, type Name, nameOf, printName } from "./names.ts";

export interface Token extends Place {
  readonly kind: "word" | "quoted" | "mark";
  readonly text: string;
}

const TOKEN = new RegExp(
  String
    .raw`(\r\n?|\n)|[^\S\r\n]+|//[^\r\n]*|("[^"\\\r\n]*(?:\\.[^"\\\r\n]*)*")|([/|:])|(${BARE.source})|([^])`,
  "uy",
);

export function reject(at: Place, message: string, hint?: string): never {
  throw new VolteError({ message, hint, at: { source: at.source, offset: at.offset } });
}

/** The tokens of each line that has any, from `offset` up to `end`. */
export function* tokenize(
  source: Source,
  offset = 0,
  end: number = source.text.length,
): Generator<Token[]> {
  let line: Token[] = [];
  while (offset < end) {
    TOKEN.lastIndex = offset;
    const [whole, newline, quoted, mark, word, stray] = TOKEN.exec(source.text)!;
    if (stray) {
      const hint =
        "Part names by spaces, and put one with such a character in straight double quotes.";
      reject({ source, offset }, `unexpected ${JSON.stringify(stray)}`, hint);
    }
    if (quoted) {
      line.push({ source, offset, kind: "quoted", text: unquote(quoted, { source, offset }) });
    } else if (mark ?? word) {
      line.push({ source, offset, kind: mark ? "mark" : "word", text: whole });
    }
    offset += whole.length;
    if (!newline || line.length === 0) continue;
    yield line;
    line = [];
  }
  if (line.length > 0) yield line;
}

function unquote(quoted: string, at: Place): string {
  try {
    return JSON.parse(quoted);
  } catch {
    reject(at, "this quoted name is malformed", "Escape as JSON does.");
  }
}

export function isMark(token: Token | undefined, mark: string): boolean {
  return token?.kind === "mark" && token.text === mark;
}

export function readName(token: Token): Name {
  if (token.kind === "mark") {
    reject(
      token,
      `expected a name, but found "${token.text}"`,
      "Put it in double quotes to use it as one.",
    );
  }
  if (token.kind === "word" && token.text === "nil") {
    reject(token, "nil is neither a state nor a symbol");
  }
  return token.kind === "quoted" ? token.text : nameOf(token.text);
}

/** How a kind of machine reads what is its own. */
export interface Grammar<A> {
  /** A rule to show in hints. */
  readonly example: string;
  /** Keys besides `start` and `final`. Each is given its tokens, and the key's own. */
  readonly keys: Readonly<Record<string, (tokens: Token[], key: Token) => void>>;
  action(tokens: Token[]): A;
}

/** Reads every line, and throws with the faults of all that are malformed. */
export function readLines<A>(source: Source, grammar: Grammar<A>): Automaton<A> {
  const rules: Rule<A>[] = [];
  const faults: Fault[] = [];
  const ends = new Map<string, Name>();
  const readLine = (tokens: Token[]): void => {
    const [first] = tokens;
    const key = first.text.toLowerCase();
    const isEnd = key === "start" || key === "final";
    const isKey = isEnd || Object.hasOwn(grammar.keys, key);
    if (!isMark(tokens[1], ":")) {
      try {
        if (tokens.length < 3) {
          reject(
            first,
            "this rule is incomplete",
            `A rule is a state, an action and a state: ${grammar.example}`,
          );
        }
        const at = { source, offset: first.offset };
        rules.push({
          from: readName(first),
          action: grammar.action(tokens.slice(1, -1)),
          to: readName(tokens.at(-1)!),
          at,
        });
      } catch (error) {
        if (isKey) reject(first, `${first.text} lacks its colon`, `Write ${key}: …`);
        if (/^[#;%]/.test(key)) reject(first, "this line is no rule", "A comment starts with //.");
        throw error;
      }
    } else if (!isKey) {
      reject(
        first,
        `there is no key ${printName(first.text)}`,
        `Choose from ${["start", "final", ...Object.keys(grammar.keys)].join(", ")}.`,
      );
    } else if (isEnd) {
      if (ends.has(key)) reject(first, `${key} is given twice`);
      ends.set(key, "");
      if (tokens.length !== 3) reject(tokens[3] ?? first, `${key} takes one state`);
      ends.set(key, readName(tokens[2]));
    } else grammar.keys[key](tokens.slice(2), first);
  };
  for (const tokens of tokenize(source)) {
    try {
      readLine(tokens);
    } catch (error) {
      if (!(error instanceof VolteError)) throw error;
      if (faults.push(...error.faults) >= 1000) break;
    }
  }
  const at = { source, offset: 0 };
  for (const key of faults.length > 0 ? [] : ["start", "final"]) {
    if (!ends.has(key)) {
      faults.push({
        message: `the machine has no ${key} state`,
        at,
        hint: `Add a line ${key}: STATE.`,
      });
    }
  }
  if (faults.length > 0) throw new VolteError(faults);
  return { start: ends.get("start")!, final: ends.get("final")!, rules, at };
}

/** The text of a machine, with its rules in columns. `before` and `after` are lines of its own. */
export function printLines<A>(
  actions: Actions<A>,
  { start, final, rules }: Automaton<A>,
  before: readonly string[],
  after: readonly string[],
): string {
  const rows = rules.map((
    { from, action, to },
  ) => [printName(from), actions.print(action), printName(to)]);
  const [a, b] = [0, 1].map((column) =>
    Math.min(40, rows.reduce((most, row) => Math.max(most, row[column].length), 0))
  );
  const parts = [
    [`start: ${printName(start)}`, `final: ${printName(final)}`, ...before],
    rows.map(([from, action, to]) => `${from.padEnd(a)}  ${action.padEnd(b)}  ${to}`),
    after,
  ];
  return `${
    parts.filter((lines) => lines.length > 0).map((lines) => lines.join("\n")).join("\n\n")
  }\n`;
}
