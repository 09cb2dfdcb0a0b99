import { Worker } from "node:worker_threads";
import { limitFault, VolteError } from "../../../core/mod.ts";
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
export class Pool {
  readonly #idle: Worker[] = [];
  readonly #all = new Set<Worker>();
  readonly #waiting = new Set<(worker: Worker) => void>();

  constructor(readonly base: Base) {}

  async render(state: State): Promise<string> {
    const worker = await this.#acquire(), { seconds, limits } = this.base;
    const { promise, resolve, reject } = Promise.withResolvers<string>();
    const timer = setTimeout(
      () => reject(new VolteError(outOfTime(seconds), "limit")),
      1000 * (seconds + GRACE),
    );
    // Deno stops a worker whose heap is full, but does not always say so; the timer then ends it.
    const spent = (): void =>
      reject(new VolteError(limitFault("stopped at", "memory", limits.memory), "limit"));
    const fail = (error: Error & { code?: string }): void =>
      error.code === "ERR_WORKER_OUT_OF_MEMORY" ? spent() : reject(error);
    worker.once("message", resolve).once("error", fail).once("exit", spent).postMessage(state);
    try {
      const html = await promise;
      this.#release(worker.off("error", fail).off("exit", spent));
      return html;
    } catch (error) {
      this.#all.delete(worker);
      worker.terminate();
      this.#release(this.#start());
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.#all].map((worker) => worker.terminate()));
  }

  #start(): Worker {
    // The heap may overshoot the limit a little before the work itself notices.
    const resourceLimits = {
      maxOldGenerationSizeMb: Math.ceil(this.base.limits.memory * 1.5) + 64,
    };
    const worker = new Worker(new URL("./worker.ts", import.meta.url), {
      workerData: this.base,
      resourceLimits,
    });
    this.#all.add(worker.on("error", () => {}));
    return worker;
  }

  #acquire(): Worker | Promise<Worker> {
    if (this.#idle.length > 0) return this.#idle.pop()!;
    if (this.#all.size < WORKERS) return this.#start();
    if (this.#waiting.size >= MOST_WAITING) throw new Busy();
    return new Promise((resolve, reject) => {
      const take = (worker: Worker): void => {
        clearTimeout(timer);
        resolve(worker);
      };
      const timer = setTimeout(
        () => this.#waiting.delete(take) && reject(new Busy()),
        3000 * this.base.seconds,
      );
      this.#waiting.add(take);
    });
  }

  #release(worker: Worker): void {
    const [next] = this.#waiting;
    if (!next) return void this.#idle.push(worker);
    this.#waiting.delete(next);
    next(worker);
  }
}
