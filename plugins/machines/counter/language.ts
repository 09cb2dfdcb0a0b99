import { counted, type Language, VolteError } from "../../kit/mod.ts";
import { diagram, renumbered, summarize } from "../shared/mod.ts";
import { parse, print } from "./format.ts";
import { generator, numbered } from "./generator.ts";
import { actionsOf, check, type Machine } from "./machine.ts";
import { run, storeOf } from "./run.ts";

export const counter: Language<Machine> = {
  parse(source) {
    const machine = parse(source);
    const faults = check(machine);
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
  size: ({ rules }) => rules.length,
  summarize: (machine) => `${summarize(machine)}, ${counted(machine.counters.length, "counter")}`,
  samples(machine) {
    const made = [[3, 0], [0, 2], [2, 1], [0, 0]].map(([first, rest]) =>
      machine.counters.map((_, i) => i === 0 ? first : rest)
    );
    return [...machine.samples, ...made].map((values) => storeOf(machine, values));
  },
  diagram: (machine) => diagram(actionsOf(machine.counters).print, machine),
  comment: "//",
  generator,
};
