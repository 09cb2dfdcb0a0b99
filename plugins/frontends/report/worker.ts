/** Answers each state with its page. */
import { registryWith } from "../shared/slot_files.ts";
import { answerTasks } from "../shared/workers.ts";
import { type Base, livePage } from "./live.ts";
import type { State } from "./state.ts";

answerTasks(async (base: Base) => {
  const registry = await registryWith(base.additions);
  return (state: State) => livePage(state, base, registry);
});
