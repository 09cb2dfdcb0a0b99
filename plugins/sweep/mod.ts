/** Sweeps: the paper's conjecture, put to many machines. */
export type { Space } from "./examiner.ts";
export { mergeShards, type Shard } from "./record.ts";
export { performSweep, type SweepOptions } from "./sweep.ts";
export type { Outcome } from "./tally.ts";
