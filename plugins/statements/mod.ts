/**
 * Janus's statements, for any language that has them: `if`, `from`, `local`, `call` and procedures.
 * The language brings its own steps, expressions and declarations.
 *
 * @module
 */
export * from "./invert.ts";
export * from "./parse.ts";
export * from "./print.ts";
export * from "./tree.ts";
