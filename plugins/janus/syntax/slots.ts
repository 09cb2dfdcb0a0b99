import { defaultLimits, type Resolved, type Source } from "../../kit/mod.ts";
import { parse } from "./parse.ts";
import type { Program, Settings } from "./tree.ts";

/**
 * Reads an interpreter or an inverter, with the options of `R` if it is given. Where the text has no
 * `main` and no other entry is named, it starts in its first procedure.
 */
export function parseForSlot(source: Source, R?: Resolved["R"]): Program {
  const { procedure = "main", bits, prime } = (R ?? {}) as Partial<
    Settings & { procedure: string }
  >;
  const program = parse(source, defaultLimits, { entry: procedure, bits, prime });
  const { procedures } = program;
  if (procedures.some(({ name }) => name === procedure)) return program;
  return parse(source, defaultLimits, { entry: procedures[0].name, bits, prime });
}
