/** The `.rcm` format: one rule a line. */
import { counted, type Source } from "../../kit/mod.ts";
import { printLines, readLines, reject, type Token } from "../shared/mod.ts";
import { type Action, actionsOf, type Machine, SUFFIXES } from "./machine.ts";

export function parse(source: Source): Machine {
  const counters: string[] = [];
  const inputs: [Token[], Token][] = [];
  const declare = (token: Token): void => {
    if (!/^\p{L}[\p{L}\p{N}_]*$/u.test(token.text)) {
      reject(token, "a counter's name is a letter, then letters, digits or _");
    }
    if (counters.includes(token.text)) reject(token, `the counter ${token.text} is named twice`);
    counters.push(token.text);
  };
  const action = (tokens: Token[]): Action => {
    const text = tokens.map((token) => token.text).join("");
    const found = Object.entries(SUFFIXES).find(([, suffix]) => text.endsWith(suffix));
    if (!found) {
      reject(tokens[0], `${JSON.stringify(text)} is no action`, "An action is x=0, x>0, x+ or x-.");
    }
    const name = text.slice(0, -found[1].length);
    if (!counters.includes(name)) {
      reject(
        tokens[0],
        `there is no counter ${name}`,
        "Name it in a counters: line above the rules.",
      );
    }
    return { counter: counters.indexOf(name), operation: found[0] as Action["operation"] };
  };
  const control = readLines(source, {
    example: "2 x>0 3",
    keys: {
      counters: (tokens) => tokens.forEach(declare),
      input: (tokens, key) => inputs.push([tokens, key]),
    },
    action,
  });
  const samples = inputs.map(([tokens, key]) => {
    if (tokens.length !== counters.length) {
      reject(key, `an input takes ${counted(counters.length, "number")}, one a counter`);
    }
    return tokens.map((t) =>
      /^\d+$/.test(t.text) && Number.isSafeInteger(+t.text)
        ? +t.text
        : reject(t, "expected a whole number below 2^53")
    );
  });
  return { ...control, counters, samples };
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
