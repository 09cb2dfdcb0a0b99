import {
  counted,
  defaultLimits,
  type InputLanguage,
  type RuleLanguage,
  VolteError,
} from "../../kit/mod.ts";
import {
  diagram,
  firstDifference,
  type Listing,
  listingOf,
  renumbered,
  sampleStores,
  summarize,
} from "../shared/mod.ts";
import { family } from "./family.ts";
import { parse, parseInput, print } from "./format.ts";
import { generator, numbered } from "./generator.ts";
import { actionsOf, check, type Machine } from "./machine.ts";
import { run, storeOf } from "./run.ts";

function listing(machine: Machine): Listing {
  const { counters } = machine;
  return listingOf(machine, actionsOf(counters), actionsOf(), counted(counters.length, "counter"));
}

export const counter: InputLanguage<Machine> & RuleLanguage<Machine> = {
  parse(source, _format, limits) {
    const machine = parse(source, limits);
    const faults = check(machine, limits);
    if (faults.length > 0) throw new VolteError(faults);
    return machine;
  },
  print,
  check,
  run,
  canonical: (machine, keepNames) =>
    keepNames
      ? { ...machine, samples: [] }
      : { ...renumbered(machine), counters: numbered(machine.counters.length), samples: [] },
  difference: (left, right) => firstDifference(listing(left), listing(right)),
  size: ({ rules }) => rules.length,
  summarize: (machine) => `${summarize(machine)}, ${counted(machine.counters.length, "counter")}`,
  samples(machine, limits = defaultLimits) {
    const made = [[3, 0], [0, 2], [2, 1], [0, 0]].map(([first, rest]) =>
      machine.counters.map((_, i) => i === 0 ? first : rest)
    );
    return sampleStores(
      [...machine.samples, ...made],
      limits,
      (values) => storeOf(machine, values),
    );
  },
  readInput(machine, text, limits) {
    const values = parseInput(machine, text, limits);
    return values && storeOf(machine, values);
  },
  diagram: (machine) => diagram(actionsOf(machine.counters).print, machine),
  comment: "//",
  generator,
  family,
  shapeOf: ({ counters }) => ({ width: counters.length }),
};
