/**
 * Structured ARL: its tree, its text, its inverter and its lowering to blocks.
 *
 * @module
 */
export { annotate } from "./annotate.ts";
export { invert } from "./invert.ts";
export { sarl } from "./language.ts";
export { lower } from "./lower.ts";
export { parse } from "./parse.ts";
export { print } from "./print.ts";
export type { Binding, Body, Case, Match, Parts, Side, Statement, Structured } from "./tree.ts";
