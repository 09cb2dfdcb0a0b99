/** Reversible counter machines. */
export * from "./machine.ts";
export { encoding } from "./interpreter.ts";
export { invert } from "./invert.ts";
export { storeOf } from "./run.ts";
