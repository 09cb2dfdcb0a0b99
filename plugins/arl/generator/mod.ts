/** Random programs and inputs, for sweeps and for the property tests. */
import { defaultLimits, type ProgramGenerator } from "../../kit/mod.ts";
import { parse, type Program } from "../syntax/mod.ts";
import { smallerPrograms } from "./shrink.ts";
import { randomText } from "./statements.ts";

export { guessInputs } from "./inputs.ts";

/** A program's size is the number of its outermost statements. */
export const randomPrograms: ProgramGenerator<Program> = {
  size: 4,
  random: (size, _, below) =>
    parse({ name: "random.rl", text: randomText(size, below) }, defaultLimits),
  shrink: smallerPrograms,
};
