/** Ordinary Turing machines, which need not be reversible. */
export * from "./machine.ts";
