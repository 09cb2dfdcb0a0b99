/** Sweeps: the paper's conjecture, put to many machines. */
export type { Row } from "./examiner.ts";
export { merge, type SweepResult } from "./merge.ts";
export type { Shard } from "./record.ts";
export type { Space, SweepSize } from "./space.ts";
export { examinerFor, performSweep, type SweepOptions } from "./sweep.ts";
export type { Outcome } from "./tally.ts";
