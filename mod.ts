/**
 * Volte, the workbench for inverting and specializing reversible programs.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { experiment } from "@volte/volte";
 *
 * const [{ equivalent, futamura, inversion }] = await experiment("inc");
 * assert(equivalent && futamura.text === inversion.text);
 * ```
 *
 * @module
 */
export {
  experiment,
  generatingExtension,
  invert,
  load,
  optimize,
  sweep,
} from "./plugins/frontends/library.ts";
export type { Context } from "./plugins/frontends/library.ts";
export { createRegistry } from "./plugins/mod.ts";
export type { Outcome, Shard, SweepOptions, SweepSize } from "./plugins/frontends/sweep/mod.ts";

export {
  defaultLimits,
  difference,
  equal,
  isPair,
  list,
  parseStore,
  printStore,
  printValue,
  Registry,
  unlist,
  VolteError,
} from "./core/mod.ts";
export type * from "./core/contracts.ts";
export type * from "./core/language.ts";
export type {
  Behaviour,
  Choice,
  Config,
  Contracts,
  Equation,
  Example,
  Experiment,
  Fault,
  Kind,
  Limits,
  Notation,
  Options,
  OptionSchema,
  Pair,
  Place,
  Plugin,
  Projection,
  Resolved,
  Result,
  Sample,
  Slot,
  Source,
  Store,
  Subject,
  Trace,
  Value,
} from "./core/mod.ts";
