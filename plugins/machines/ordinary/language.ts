import {
  counted,
  type Diagram,
  type Limits,
  type Source,
  type TapeLanguage,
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
  tm: { parse: parseMorphett, print: printMorphett },
  yaml: { parse: parseYaml, print: printYaml },
  bb: { parse: parseBbchallenge, print: printBbchallenge },
  jff: { parse: parseJflap, print: printJflap },
};

/** The format that an extension stands for. */
function formatOf(extension: string): Format {
  return extension === "yml" ? "yaml" : extension in FORMATS ? extension as Format : "tm";
}

function parse(source: Source, format: Format, limits: Limits, named?: string): Machine {
  const draft = new Draft(source, limits), read = FORMATS[format].parse(draft);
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
export function ordinary(start?: string): TapeLanguage<Machine> {
  return {
    parse: (source, format, limits) => parse(source, formatOf(format), limits, start),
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
