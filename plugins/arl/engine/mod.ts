/** Turns ARL into JavaScript, to run it, to compile it, or to build on. */
export * from "./compile.ts";
export type { Chunk } from "./assembler.ts";
export * from "./execute.ts";
export * from "./generator.ts";
export { codeAt } from "./line.ts";
export * from "./run.ts";
export { checkedValue } from "./standalone.ts";
