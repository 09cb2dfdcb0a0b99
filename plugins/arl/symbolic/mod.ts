/**
 * Static code, run on unknown lists of rules. A `Walker` does what the specializer would do, until
 * it leaves something to the residual or needs to know more. `split` then tries each answer, and
 * `fold` forgets what is no longer in use.
 *
 * @module
 */
export * from "./evaluator.ts";
export * from "./fold.ts";
export * from "./text.ts";
export * from "./unknown.ts";
export * from "./walker.ts";
export * from "./world.ts";
