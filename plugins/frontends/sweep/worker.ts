/** Answers each batch with its tally, or with the faults that stopped it. */
import { VolteError } from "../../../core/mod.ts";
import { type Batch, Examiner, type Job } from "./examiner.ts";

const scope = self as unknown as Worker;
let examiner: Promise<Examiner> | undefined;

scope.onmessage = async ({ data: { job, batch } }: MessageEvent<{ job: Job; batch: Batch }>) => {
  try {
    scope.postMessage({ done: (await (examiner ??= Examiner.create(job))).examine(batch) });
  } catch (error) {
    if (!(error instanceof VolteError)) throw error;
    scope.postMessage({ faults: error.faults, kind: error.kind });
  }
};
