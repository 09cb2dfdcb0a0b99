/** Answers each batch with what was found in it. */
import { createSetup } from "../../kit/mod.ts";
import { registryWith } from "../shared/slot_files.ts";
import { answerTasks } from "../shared/workers.ts";
import { type Batch, Examiner, type Job } from "./examiner.ts";

answerTasks(async (job: Job) => {
  const setup = await createSetup(job.space.config, await registryWith(job.additions));
  const examiner = new Examiner(setup, job);
  return (batch: Batch) => examiner.examine(batch);
});
