/** Jumps over searches: the turns of a loop that only move an item from one list to another. */
export { SearchJumps } from "./jumps.ts";
export type { Staging } from "./turn.ts";
