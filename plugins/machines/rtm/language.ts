import {
  counted,
  defaultLimits,
  type Limits,
  type RuleLanguage,
  type Store,
  type TapeLanguage,
  VolteError,
} from "../../kit/mod.ts";
import {
  diagram,
  firstDifference,
  type Listing,
  listingOf,
  printTapes,
  renumbered,
  sampleStores,
  summarize,
} from "../shared/mod.ts";
import { family } from "./family.ts";
import { generator } from "./generator.ts";
import {
  actions,
  alphabets,
  BLANK,
  check,
  type Machine,
  printAction,
  printSymbol,
} from "./machine.ts";
import { printAsOriginal } from "./original.ts";
import { parseRtm, printRtm } from "./rtm_format.ts";
import { run, simulate, storeOf, typedInput } from "./run.ts";
import { parseSpec, printSpec } from "./spec_format.ts";

/** An ordinary machine often runs on for ever on a tape that was not made for it. */
const MADE_UP_STEPS = 5e4;

/** The file's samples, then short tapes over the machine's symbols, on tape 1 and on all tapes. */
function samples(machine: Machine, limits: Limits = defaultLimits): Store[] {
  const symbols = alphabets(machine).map((set) => [...set].filter((symbol) => symbol !== BLANK));
  const made = [[1, 1, 0, 1], [0, 2, 1, 1, 3, 0], [0], [1, 1], []].flatMap((word) => {
    const tapes = symbols.map((own) => own.length > 0 ? word.map((i) => own[i % own.length]) : []);
    return [tapes.map((tape, i) => i === 0 ? tape : []), tapes];
  });
  const distinct = new Map(
    made.map((tapes) => [tapes.map((tape) => tape.map(printSymbol)).join("|"), tapes]),
  );
  const brief = { ...limits, steps: MADE_UP_STEPS };
  const worthwhile = [...distinct.values()].filter((tapes) =>
    !machine.original || simulate(machine, tapes, brief).end.outcome !== "limit"
  );
  return sampleStores(
    [...machine.samples, ...worthwhile],
    limits,
    (tapes) => storeOf(machine, tapes, limits),
  );
}

function listing(machine: Machine): Listing {
  return listingOf(machine, actions, actions, counted(machine.tapes, "tape"));
}

/** Reversible Turing machines. The generator makes machines of `tapes` tapes. */
export function rtm(tapes = 1): TapeLanguage<Machine> & RuleLanguage<Machine> {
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
