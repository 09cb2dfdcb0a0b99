/** Work in other threads, for sweeps and for the server. */
import { parentPort, Worker, workerData } from "node:worker_threads";
import { type Fault, limitError, VolteError } from "../../kit/mod.ts";
import { missingLibrary } from "./faults.ts";

type Reply<Answer> = { answer: Answer } | { faults: Fault[]; kind: VolteError["kind"] };

/** In a worker: answers each task with the function that `prepare` makes from the pool's data. */
export function answerTasks<Data, Task>(
  prepare: (data: Data) => Promise<(task: Task) => unknown>,
): void {
  let ready: ReturnType<typeof prepare> | undefined;
  parentPort!.on("message", async (task: Task) => {
    try {
      parentPort!.postMessage({ answer: await (await (ready ??= prepare(workerData)))(task) });
    } catch (thrown) {
      const error = missingLibrary(thrown) ?? thrown;
      if (!(error instanceof VolteError)) throw error;
      parentPort!.postMessage({ faults: error.faults, kind: error.kind });
    }
  });
}

/** Up to `size` workers that run one module. Each starts when it is first needed. */
export class WorkerPool<Task, Answer> implements AsyncDisposable {
  readonly #all = new Set<Worker>();
  readonly #idle: Worker[] = [];
  /** The tasks that wait for a worker, oldest first. */
  readonly #queue = new Set<(worker: Worker) => void>();

  /** Each worker is given `data`, and is held to `memory` megabytes. */
  constructor(
    readonly module: URL,
    readonly size: number,
    readonly data: unknown,
    readonly memory: number,
  ) {}

  get waiting(): number {
    return this.#queue.size;
  }

  /** `signal` gives the task up, whether it still waits or is under way. */
  run(task: Task, signal?: AbortSignal, onStart?: () => void): Promise<Answer> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const leave = (): void => void (this.#queue.delete(start) && reject(signal!.reason));
      const start = (worker: Worker): void => {
        onStart?.();
        resolve(this.#ask(worker, task, signal));
      };
      signal?.addEventListener("abort", leave);
      this.#queue.add(start);
      this.#dispatch();
    });
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#queue.clear();
    await Promise.all([...this.#all].map((worker) => worker.terminate()));
  }

  #dispatch(): void {
    for (const start of this.#queue) {
      if (this.#idle.length === 0 && this.#all.size >= this.size) return;
      this.#queue.delete(start);
      start(this.#idle.pop() ?? this.#newWorker());
    }
  }

  #newWorker(): Worker {
    // The heap may overshoot the limit a little before the work itself notices.
    const resourceLimits = { maxOldGenerationSizeMb: Math.ceil(this.memory * 1.5) + 64 };
    const worker = new Worker(this.module, { workerData: this.data, resourceLimits });
    this.#all.add(worker.on("error", () => {}));
    return worker;
  }

  async #ask(worker: Worker, task: Task, signal?: AbortSignal): Promise<Answer> {
    const { promise, resolve, reject } = Promise.withResolvers<Reply<Answer>>();
    // Deno stops a worker whose heap is full, but does not always say why.
    const full = (): void => reject(limitError("stopped at", "memory", this.memory));
    const fail = (error: Error & { code?: string }): void =>
      error.code === "ERR_WORKER_OUT_OF_MEMORY" ? full() : reject(error);
    signal?.addEventListener("abort", () => reject(signal.reason));
    worker.once("message", resolve).once("error", fail).once("exit", full).postMessage(task);
    const reply = await promise.then((reply) => {
      this.#idle.push(worker.off("error", fail).off("exit", full));
      return reply;
    }, (error) => {
      this.#all.delete(worker);
      worker.terminate();
      throw error;
    }).finally(() => this.#dispatch());
    if ("faults" in reply) throw new VolteError(reply.faults, reply.kind);
    return reply.answer;
  }
}
