import { VolteError } from "../../kit/mod.ts";
import { WorkerPool } from "../shared/workers.ts";
import { type Base, outOfTime } from "./live.ts";
import type { State } from "./state.ts";

/** Two, so that one slow page does not hold up the rest. */
const WORKERS = 2;
const MOST_WAITING = 100;
/** Seconds that a worker gets to stop by itself before it is ended. */
const GRACE = 2;

/** Thrown where a request would wait too long for a worker. */
export class Busy extends Error {}

/** Makes pages in workers, so that the server answers whatever a page costs. */
export class Pages extends WorkerPool<State, string> {
  constructor(readonly base: Base) {
    super(new URL("./worker.ts", import.meta.url), WORKERS, base, base.limits.memory);
  }

  async render(state: State): Promise<string> {
    if (this.waiting >= MOST_WAITING) throw new Busy();
    const { seconds } = this.base, giveUp = new AbortController();
    let timer = setTimeout(() => giveUp.abort(new Busy()), 3000 * seconds);
    const started = (): void => {
      clearTimeout(timer);
      const error = new VolteError(outOfTime(seconds), "limit");
      timer = setTimeout(() => giveUp.abort(error), 1000 * (seconds + GRACE));
    };
    return await this.run(state, giveUp.signal, started).finally(() => clearTimeout(timer));
  }
}
