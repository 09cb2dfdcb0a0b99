/**
 * What those who reason about the specializer share with it.
 *
 * @module
 */
export { constantsOf } from "./compiler.ts";
export { planStep } from "./plan.ts";
export { plugins as specializers } from "./plugin.ts";
export { divide } from "./specialize.ts";
