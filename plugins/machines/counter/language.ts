import { counted, type Language, VolteError } from "../../kit/mod.ts";
import {
  diagram,
  firstDifference,
  type Listing,
  listingOf,
  renumbered,
  summarize,
} from "../shared/mod.ts";
import { family } from "./family.ts";
import { parse, parseInput, print } from "./format.ts";
import { generator, numbered } from "./generator.ts";
import { actionsOf, check, type Machine } from "./machine.ts";
import { run, storeOf } from "./run.ts";
import { samples } from "./samples.ts";

function listing(machine: Machine): Listing {
  const { counters } = machine;
  return listingOf(machine, actionsOf(counters), actionsOf(), counted(counters.length, "counter"));
}

export const counter: Language<Machine> = {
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
  samples,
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
