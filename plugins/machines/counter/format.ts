/** The `.rcm` format: one rule a line. */
import { counted, type Limits, type Place, type Source } from "../../kit/mod.ts";
import { mapWatched, printLines, readLines, reject, type Token, Tokens } from "../shared/mod.ts";
import { type Action, actionsOf, type Machine, SUFFIXES } from "./machine.ts";

/** The rest of an `input:` line. */
function readNumbers(line: Tokens, count: number, at: Place): number[] {
  const numbers = line.rest((t) =>
    /^\d+$/.test(t.text) && Number.isSafeInteger(+t.text)
      ? +t.text
      : reject(t, "expected a whole number below 2^53")
  );
  if (numbers.length === count) return numbers;
  reject(at, `an input takes ${counted(count, "number")}, one a counter`);
}

/** The numbers of an `input:` line, with or without its key. A text with `=` is a store instead. */
export function parseInput(machine: Machine, source: Source, limits: Limits): number[] | undefined {
  if (source.text.includes("=")) return undefined;
  const start = /^\s*input\s*:/i.exec(source.text)?.[0].length;
  const line = new Tokens(source, limits, start);
  return readNumbers(line, machine.counters.length, { source, offset: 0 });
}

export function parse(source: Source, limits: Limits): Machine {
  const counters = new Map<string, number>();
  const inputs: [key: number, numbers: number][] = [];
  const declare = (token: Token): void => {
    if (!/^\p{L}[\p{L}\p{N}_]*$/u.test(token.text)) {
      reject(token, "a counter's name is a letter, then letters, digits or _");
    }
    if (counters.has(token.text)) reject(token, `the counter ${token.text} is named twice`);
    counters.set(token.text, counters.size);
  };
  const action = (tokens: Token[]): Action => {
    const text = tokens.map((token) => token.text).join("");
    const found = Object.entries(SUFFIXES).find(([, suffix]) => text.endsWith(suffix));
    if (!found) {
      reject(tokens[0], `${JSON.stringify(text)} is no action`, "An action is x=0, x>0, x+ or x-.");
    }
    const name = text.slice(0, -found[1].length);
    if (!counters.has(name)) {
      reject(
        tokens[0],
        `there is no counter ${name}`,
        "Name it in a counters: line above the rules.",
      );
    }
    return { counter: counters.get(name)!, operation: found[0] as Action["operation"] };
  };
  const control = readLines(source, {
    example: "2 x>0 3",
    keys: {
      counters: (line) => line.rest(declare),
      input: (line, key) => inputs.push([key.offset, line.offset]),
    },
    action,
  }, limits);
  const samples = mapWatched(
    inputs,
    limits,
    ([offset, start]) =>
      readNumbers(new Tokens(source, limits, start), counters.size, { source, offset }),
  );
  return { ...control, counters: [...counters.keys()], samples };
}

export function print(machine: Machine): string {
  const { counters, samples } = machine;
  return printLines(
    actionsOf(counters),
    machine,
    [`counters: ${counters.join(" ")}`],
    samples.map((sample) => `input: ${sample.join(" ")}`),
  );
}
