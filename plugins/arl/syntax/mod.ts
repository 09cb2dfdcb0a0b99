/** ARL's programs: their tree, their text, and what can be told from them without running them. */
export * from "./canonical.ts";
export * from "./check.ts";
export * from "./compact.ts";
export * from "./difference.ts";
export * from "./fold.ts";
export * from "./loader.ts";
export * from "./lowered.ts";
export * from "./names.ts";
export * from "./operators.ts";
export * from "./parse.ts";
export * from "./parse_parts.ts";
export * from "./print.ts";
export * from "./residual.ts";
export * from "./traverse.ts";
export * from "./tree.ts";
