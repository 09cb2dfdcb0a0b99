/** Sweeps: the paper's conjecture, put to many machines. */
export { mergeShards, type Shard } from "./record.ts";
export { performSweep, type SweepOptions, type SweepSize } from "./sweep.ts";
export type { Outcome } from "./tally.ts";
