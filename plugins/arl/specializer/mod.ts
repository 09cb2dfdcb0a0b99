/**
 * The parts of the specializer that the prover also uses.
 *
 * @module
 */
export { constantsOf } from "./compiler.ts";
export { planStep } from "./plan.ts";
export { plugins as specializers } from "./plugin.ts";
export { divide } from "./specialize.ts";
export { marked, spansOf } from "./annotate.ts";
