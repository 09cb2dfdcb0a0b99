/** Answers each state with its page, and each question with its line. */
import { registryWith } from "../../shared/slot_files.ts";
import { answerTasks } from "../../shared/workers.ts";
import { type Base, livePage, timedLimits } from "./live.ts";
import type { Task } from "./pages.ts";
import { answer } from "../sections/proof.ts";

answerTasks(async (base: Base) => {
  const registry = await registryWith(base.additions);
  return async (task: Task) =>
    "state" in task
      ? await livePage(task.state, base, registry)
      : (await answer(task.question, registry, timedLimits(base))).markup;
});
