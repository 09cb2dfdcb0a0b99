import {
  amended,
  counted,
  type Diagram,
  type Source,
  type TapeLanguage,
  VolteError,
} from "../../kit/mod.ts";
import { firstDifference, printCharacter, printTapes, reject } from "../shared/mod.ts";
import { parseBbchallenge, printBbchallenge } from "./bbchallenge.ts";
import { canonical, listing } from "./canonical.ts";
import { check } from "./check.ts";
import { Draft } from "./draft.ts";
import { spell, tapesOnly, typedInput } from "./input.ts";
import { parseJflap } from "./jflap.ts";
import { printJflap } from "./jflap_print.ts";
import {
  alphabetOf,
  type Format,
  haltsIn,
  type Machine,
  printAction,
  statesOf,
} from "./machine.ts";
import { parseMorphett, printMorphett } from "./morphett.ts";
import { run } from "./run.ts";
import { losses, stepsOf } from "./steps.ts";
import { parseYaml } from "./yaml.ts";
import { printYaml } from "./yaml_print.ts";

const FORMATS = {
  tm: { of: "Morphett's simulator", parse: parseMorphett, print: printMorphett },
  yaml: { of: "turingmachine.io", parse: parseYaml, print: printYaml },
  bb: { of: "bbchallenge", parse: parseBbchallenge, print: printBbchallenge },
  jff: { of: "JFLAP", parse: parseJflap, print: printJflap },
};

/** The format that an extension stands for. */
function formatOf(extension: string): Format {
  return extension === "yml" ? "yaml" : extension in FORMATS ? extension as Format : "tm";
}

/** Whether a text has what each text in a format has. */
type Recognizer = (source: Source, format: string) => boolean;

/** Many simulators keep machines in .txt, .tm and .yaml files, each in a format of its own. */
function readAs(format: Format, draft: Draft, recognizes: Recognizer): Machine {
  try {
    return FORMATS[format].parse(draft);
  } catch (error) {
    if (!(error instanceof VolteError) || error.kind === "limit") throw error;
    if (recognizes(draft.source, format)) throw error;
    const formats = Object.entries(FORMATS).map(([name, { of }]) => `${of} (${name})`).join(", ");
    const advice =
      `This file was read as ${format}. --format names another of those that Volte reads: ${formats}, or its own rtm, spec and rcm.`;
    throw amended(error, ({ hint }) => ({ hint: hint ? `${hint}\n  ${advice}` : advice }));
  }
}

function parse(draft: Draft, format: Format, recognizes: Recognizer, named?: string): Machine {
  const read = readAs(format, draft, recognizes);
  const start = named ?? read.start, { rules, halting } = read;
  // Morphett's files do not name their start state, so one that no rule leaves is a mistake.
  const leaves = !(format === "tm" && /^halt/i.test(start)) && !halting.has(start) &&
    rules.some(({ from }) => (from ?? start) === start);
  if (!leaves && (named !== undefined || format === "tm")) {
    const { from, at = draft.top } = rules[0] ?? {};
    const hint = `Name the start state with --start${from ? `, as in --start ${from}` : ""}.`;
    reject(at, `no rule leaves the start state ${start}`, hint);
  }
  return { ...read, start, warnings: draft.warnings, at: draft.top };
}

function diagram(machine: Machine): Diagram {
  const states = statesOf(machine), steps = [...stepsOf(machine, alphabetOf(machine))];
  const index = new Map(states.map((state, i) => [state, i])),
    busy = new Set(steps.map(({ from }) => from));
  const drawn = (symbol: string): string => symbol === " " ? "□" : symbol;
  return {
    shape: "state",
    nodes: states.map((label) => ({
      label,
      start: label === machine.start,
      final: !busy.has(label) && haltsIn(machine, label),
    })),
    edges: steps.map((step) => ({
      from: index.get(step.from)!,
      to: index.get(step.to)!,
      label: printAction({ ...step, read: step.read.map(drawn), write: step.write.map(drawn) }),
    })),
  };
}

/** Ordinary Turing machines. Those that it reads start in the state `start`, if that is given. */
export function ordinary(recognizes: Recognizer, start?: string): TapeLanguage<Machine> {
  return {
    parse: (source, format, limits) =>
      parse(new Draft(source, limits), formatOf(format), recognizes, start),
    print: (machine, format) => FORMATS[formatOf(format ?? machine.format)].print(machine),
    check,
    run,
    canonical,
    difference: (left, right) => firstDifference(listing(left), listing(right)),
    size: ({ rules }) => rules.length,
    summarize: (machine) =>
      [
        counted(machine.rules.length, "rule"),
        counted(statesOf(machine).length, "state"),
        counted(machine.tapes, "tape"),
      ].join(", "),
    tapes: {
      input: typedInput,
      print: (store) => printTapes(tapesOnly(store), (symbol) => printCharacter(`${symbol}`)),
      spell,
    },
    diagram,
    warnings: ({ warnings = [] }) => [...warnings],
    losses,
  };
}
