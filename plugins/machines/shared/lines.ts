/** The plain text of machines: `key: …` lines, and one rule a line, `FROM action TO`. */
import { type Fault, type Limits, type Source, VolteError } from "../../kit/mod.ts";
import { type Actions, type Automaton, MOST_FAULTS, type Rule } from "./automaton.ts";
import { type Name, printName } from "./names.ts";
import { isMark, readName, reject, type Token, Tokens } from "./tokens.ts";

/** How a kind of machine reads what is its own. */
export interface Grammar<A> {
  /** A rule to show in hints. */
  readonly example: string;
  /** Keys besides `start` and `final`. Each is given the rest of its line, and its own token. */
  readonly keys: Readonly<Record<string, (line: Tokens, key: Token) => void>>;
  action(tokens: Token[]): A;
}

/** Reads every line, and throws with the faults of all that are malformed. */
export function readLines<A>(source: Source, grammar: Grammar<A>, limits: Limits): Automaton<A> {
  const rules: Rule<A>[] = [];
  const faults: Fault[] = [];
  const ends = new Map<string, Name>();
  const line = new Tokens(source, limits);
  const readLine = (first: Token): void => {
    const key = first.text.toLowerCase();
    const isEnd = key === "start" || key === "final";
    const isKey = isEnd || Object.hasOwn(grammar.keys, key);
    const second = line.next();
    if (isMark(second, ":") && isKey && !isEnd) return grammar.keys[key](line, first);
    const tokens = second ? [first, second, ...line.rest((token) => token)] : [first];
    if (!isMark(second, ":")) {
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
    } else {
      if (ends.has(key)) reject(first, `${key} is given twice`);
      ends.set(key, "");
      if (tokens.length !== 3) reject(tokens[3] ?? first, `${key} takes one state`);
      ends.set(key, readName(tokens[2]));
    }
  };
  do {
    try {
      const first = line.next();
      if (first) readLine(first);
    } catch (error) {
      if (!(error instanceof VolteError) || error.kind === "limit") throw error;
      faults.push(...error.faults);
    }
  } while (faults.length < MOST_FAULTS && line.nextLine());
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
