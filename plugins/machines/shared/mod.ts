/** What the kinds of machine share. It registers no plugin of its own. */
export * from "./automaton.ts";
export * from "./declaration.ts";
export * from "./difference.ts";
export * from "./family.ts";
export * from "./grow.ts";
export * from "./interpreter.ts";
export * from "./lines.ts";
export * from "./memory.ts";
export * from "./names.ts";
export * from "./outcome.ts";
export * from "./random.ts";
export * from "./search.ts";
export * from "./simulate.ts";
export { trimmed, withoutEnd } from "./tape.ts";
export * from "./tape_store.ts";
export * from "./tokens.ts";
export * from "./typed.ts";
