import { replaced } from "../shared/mod.ts";
import { type Machine, moveLetter, type Rule, statesOf } from "./machine.ts";
import { plainRules, symbolWriter } from "./printing.ts";
import { FINAL_KEY, INVERSE_KEY } from "./yaml.ts";

/** A text that YAML takes for nothing else. JSON's escapes are also YAML's. */
function scalar(text: string): string {
  if (/^([a-z]\w*|\d)$/i.test(text) && !/^(true|false|null)$/i.test(text)) return text;
  return quoted(text);
}

function quoted(text: string): string {
  const escape = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return replaced(JSON.stringify(text), /[\x7f-\xa0\u2028\u2029\ufeff\ufffe\uffff]/g, escape);
}

function entry({ from, read: [reading], write: [write], move: [move], to }: Rule): string {
  const { symbol } = reading!, letter = moveLetter(move);
  const parts = [
    ...(write ?? symbol) === symbol ? [] : [`write: ${scalar(write!)}`],
    to === from ? letter : `${letter}: ${scalar(to!)}`,
  ];
  return `    ${scalar(symbol)}: ${`${parts}` === letter ? letter : `{${parts.join(", ")}}`}`;
}

/** The YAML of turingmachine.io. The site has no stay, so only a machine from YAML keeps its S. */
export function printYaml(machine: Machine): string {
  const { input, blank, start, halting } = machine;
  symbolWriter(machine, "yaml", blank, /^/);
  const rules = plainRules(machine, "yaml", machine.format === "yaml");
  const rows = Map.groupBy(rules, ({ from }) => from!), states = statesOf({ start, rules });
  const final = states.filter((state) => halting.has(state)).map(scalar).join(", ");
  return [
    ...input ? [`input: ${quoted(input)}`] : [],
    `blank: ${quoted(blank)}`,
    `start state: ${scalar(start)}`,
    ...machine.haltsWithoutRule ? [] : [`${FINAL_KEY}: [${final}]`],
    ...machine.undoes ? [`${INVERSE_KEY}: ${quoted(machine.undoes)}`] : [],
    "table:",
    ...[...new Set([...rows.keys(), ...states])]
      .flatMap((state) => [`  ${scalar(state)}:`, ...rows.get(state)?.map(entry) ?? []]),
    "",
  ].join("\n");
}
