import { VolteError } from "../../../kit/mod.ts";
import { WorkerPool } from "../../shared/workers.ts";
import { type Base, outOfTime } from "./live.ts";
import type { Question } from "../sections/proof.ts";
import type { State } from "../state.ts";
import { Refusal } from "./oak.ts";

export type Task = { readonly state: State } | { readonly question: Question };

const MOST_WAITING = 100;
/** Seconds that a worker gets to stop by itself before it is ended. */
const GRACE = 2;

const BUSY = new Refusal(503, "The server is busy. Reload in a moment.");

/** Makes pages and their parts in workers, so that the server answers whatever a page costs. */
export class Pages extends WorkerPool<Task, string> {
  constructor(readonly base: Base, workers: number) {
    super(new URL("./worker.ts", import.meta.url), workers, base, base.limits.memory);
  }

  /** Work for a request that is `abandoned` is not begun, or is ended. */
  async render(task: Task, abandoned?: AbortSignal): Promise<string> {
    if (this.waiting >= MOST_WAITING) throw BUSY;
    const { seconds } = this.base, giveUp = new AbortController();
    let timer = setTimeout(() => giveUp.abort(BUSY), 3000 * seconds);
    const started = (): void => {
      clearTimeout(timer);
      const error = new VolteError(outOfTime(seconds), "limit");
      timer = setTimeout(() => giveUp.abort(error), 1000 * (seconds + GRACE));
    };
    const signal = AbortSignal.any([giveUp.signal, abandoned ?? []].flat());
    return await this.run(task, signal, started).finally(() => clearTimeout(timer));
  }
}
