import { defaultLimits, type Resolved, type Source } from "../../kit/mod.ts";
import { parse } from "./parse.ts";
import type { Program } from "./tree.ts";

/** A loader for files in ARL, or in a language that lowers to it. */
export function loader<Made>(make: (program: Program, config?: Resolved) => Promise<Made>): {
  load(source: Source, config?: Resolved, lowered?: Program): Promise<Made>;
} {
  return {
    load: (source, config, lowered) => make(lowered ?? parse(source, defaultLimits), config),
  };
}
