/** Ordinary Turing machines, which need not be reversible: their type, and their tapes as stores. */
export * from "./machine.ts";
export { check } from "./check.ts";
export { storeOf, wordsIn } from "./input.ts";
export { invert } from "./invert.ts";
export { losses, stepsOf } from "./steps.ts";
