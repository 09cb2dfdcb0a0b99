/**
 * The kit for writing plugins: the whole core, and the tools that plugins share. The built-in
 * plugins are written with it.
 *
 * @module
 */
export * from "../../core/mod.ts";
export * from "./check_store.ts";
export * from "./define.ts";
export * from "./faults.ts";
export { MEGABYTE } from "./memory.ts";
export * from "./random.ts";
export * from "./read_store.ts";
export * from "./scanner.ts";
export * from "./values.ts";
export * from "./watch.ts";
export * from "./words.ts";
