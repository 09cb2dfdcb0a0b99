/** Answers each state with its page. */
import { parentPort, workerData } from "node:worker_threads";
import { createRegistry } from "../../mod.ts";
import { type Base, livePage } from "./live.ts";
import type { State } from "./state.ts";

const base: Base = workerData;
const registry = createRegistry(base.modules);

parentPort!.on(
  "message",
  async (state: State) => parentPort!.postMessage(await livePage(state, base, await registry)),
);
