import { counted, type TapeLanguage, VolteError } from "../../kit/mod.ts";
import {
  diagram,
  firstDifference,
  type Listing,
  listingOf,
  printTapes,
  renumbered,
  summarize,
} from "../shared/mod.ts";
import { family } from "./family.ts";
import { generator } from "./generator.ts";
import { actions, BLANK, check, type Machine, printAction, printSymbol } from "./machine.ts";
import { printAsOriginal } from "./original.ts";
import { parseRtm, printRtm } from "./rtm_format.ts";
import { run, typedInput } from "./run.ts";
import { samples } from "./samples.ts";
import { parseSpec, printSpec } from "./spec_format.ts";

function listing(machine: Machine): Listing {
  return listingOf(machine, actions, actions, counted(machine.tapes, "tape"));
}

/** Reversible Turing machines. The generator makes machines of `tapes` tapes. */
export function rtm(tapes: number): TapeLanguage<Machine> {
  return {
    parse(source, format, limits) {
      const machine = format === "spec" ? parseSpec(source, limits) : parseRtm(source, limits);
      const faults = check(machine, limits);
      if (faults.length > 0) throw new VolteError(faults);
      return machine;
    },
    print: (machine, format) =>
      (format ?? machine.layout) === "rtm" ? printRtm(machine) : printSpec(machine),
    check,
    run,
    canonical: (machine, keepNames) => ({
      ...keepNames ? machine : renumbered(machine),
      samples: [],
      layout: "rtm",
      original: undefined,
    }),
    difference: (left, right) => firstDifference(listing(left), listing(right)),
    size: ({ rules }) => rules.length,
    summarize: (machine) => `${summarize(machine)}, ${counted(machine.tapes, "tape")}`,
    samples,
    tapes: {
      input: typedInput,
      print: (store, machine) =>
        machine?.original ? printAsOriginal(machine, store) : printTapes(store, printSymbol),
    },
    // In a drawing, an underscore would vanish against its arrow.
    diagram: (machine) =>
      diagram(
        (action) =>
          printAction(action, (s) => s === BLANK ? "□" : s === "□" ? '"□"' : printSymbol(s)),
        machine,
      ),
    comment: "//",
    generator: generator(tapes),
    family: () => family(tapes),
    shapeOf: ({ tapes }) => ({ options: { tapes } }),
  };
}
