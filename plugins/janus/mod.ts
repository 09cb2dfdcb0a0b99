/**
 * Janus, for plugins that work on its programs: the tree, its text, its types, the table of
 * operators, and the engine.
 *
 * @module
 */
export * from "./engine/mod.ts";
export * from "./language.ts";
export * from "./syntax/mod.ts";
