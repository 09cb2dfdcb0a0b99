/** All that plugins use of the core. */
export * from "./behaviour.ts";
export * from "./compare.ts";
export * from "./config.ts";
export * from "./config_schema.ts";
export type * from "./contracts.ts";
export * from "./errors.ts";
export * from "./experiment.ts";
export type * from "./language.ts";
export * from "./limits.ts";
export * from "./print_value.ts";
export * from "./projections.ts";
export * from "./registry.ts";
export * from "./scanner.ts";
export * from "./setup.ts";
export * from "./store.ts";
export * from "./value.ts";
export * from "./workbench.ts";
export * from "./verdict.ts";
