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
  prove,
  sweep,
} from "./plugins/frontends/library.ts";
export type { Context } from "./plugins/frontends/library.ts";
export type { Result } from "./plugins/frontends/shared/experiments.ts";
export type { Subject } from "./plugins/frontends/shared/programs.ts";
export type { ProofOptions, ProofResult } from "./plugins/frontends/shared/prove.ts";
export type { Counterexample } from "./plugins/frontends/shared/prove_counterexample.ts";
export type { Trial } from "./plugins/frontends/shared/prove_trial.ts";
export type { Translation } from "./plugins/frontends/shared/translation.ts";
export type {
  Outcome,
  Row,
  Shard,
  SweepOptions,
  SweepSize,
} from "./plugins/frontends/sweep/mod.ts";
export { createRegistry } from "./plugins/mod.ts";

export {
  defaultLimits,
  definePlugin,
  difference,
  equal,
  isPair,
  list,
  parseStore,
  printStore,
  printValue,
  Registry,
  signedStores,
  tapesOf,
  unlist,
  VolteError,
} from "./plugins/kit/mod.ts";
export type * from "./core/contracts.ts";
export type * from "./core/language.ts";
export type * from "./plugins/kit/define.ts";
export type * from "./core/proofs.ts";
export type * from "./core/tapes.ts";
export type {
  Behaviour,
  Choice,
  Config,
  Contracts,
  Equation,
  Example,
  Experiment,
  Fault,
  Finding,
  Helpers,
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
  Sample,
  Sampling,
  Setup,
  Slot,
  SLOTS,
  Source,
  Status,
  Store,
  Trace,
  Value,
  Verdict,
} from "./core/mod.ts";
