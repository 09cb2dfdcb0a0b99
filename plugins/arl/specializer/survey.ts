import { type Limits, type Store, VolteError } from "../../kit/mod.ts";
import { execute } from "../mod.ts";
import type { Compiler } from "./compiler.ts";
import { Growing } from "./growth.ts";
import { builderFor } from "./residual.ts";

/** The bound on new values in a survey. It is low, since all inner loops are specialized for each. */
const MOST_NEW_VALUES = 8;

/**
 * Finds many growing variables in one run, by giving up only the path on which each one grows.
 * With a restart for each of them, 50 nested loops take over five times as long.
 */
export function survey(compiler: Compiler, store: Store, limits: Limits): Growing[] {
  const { frame, code } = compiler;
  const mostNewValues = Math.min(frame.mostNewValues, MOST_NEW_VALUES);
  const builder = builderFor({ ...compiler, frame: { ...frame, mostNewValues } }, store, limits);
  const found: Growing[] = [];
  // An arm on which a variable has grown would do the same again under each further store.
  const givenUp = new Set<number>();
  // The paths can be exponentially many, so the survey ends after this many without a finding.
  const most = 4 * MOST_NEW_VALUES * code.blocks.length;
  let pathsLeft = most;
  for (let point = code.start; point >= 0 && pathsLeft-- > 0; point = builder.resume()) {
    if (givenUp.has(point)) continue;
    try {
      if ("message" in execute(code, builder, point, builder.watch)) break;
    } catch (error) {
      if (error instanceof VolteError && error.kind === "limit") break;
      if (!(error instanceof Growing)) throw error;
      if (error.variables.length === 0) continue;
      found.push(error);
      givenUp.add(point);
      pathsLeft = most;
    }
  }
  return found;
}
