/** Reversible Turing machines: their type, and their encodings as stores. */
export * from "./machine.ts";
export { encoding } from "./interpreter.ts";
export { invert } from "./invert.ts";
export { beforeHead, GAP, tapesFor } from "./original.ts";
export { simulate, storeOf } from "./run.ts";
export { ruleValue } from "./spec_format.ts";
