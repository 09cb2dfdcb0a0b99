/**
 * ARL for those who build on it: the syntax tree and its builders, the parser and the printer, the
 * structural inverter, and the generator of JavaScript.
 *
 * @module
 */

export * from "./data/mod.ts";
export * from "./engine/mod.ts";
export * from "./generator/mod.ts";
export * from "./graph/mod.ts";
export * from "./inverters/mod.ts";
export * from "./language.ts";
export * from "./searches/mod.ts";
export * from "./syntax/mod.ts";
