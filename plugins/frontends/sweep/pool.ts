import { VolteError } from "../../../core/mod.ts";
import type { Batch, Job } from "./examiner.ts";
import type { Tally } from "./tally.ts";

/**
 * Examines batches on several workers, and passes their tallies to `take` in the batches' order.
 * So what is finished is always a prefix, and one number records it.
 */
export function examineInWorkers(
  job: Job,
  next: () => Batch | undefined,
  count: number,
  take: (tally: Tally, time: number) => void,
): Promise<void> {
  const { promise, resolve, reject } = Promise.withResolvers<void>();
  const early = new Map<number, [Tally, number]>();
  let sent = 0, taken = 0;
  const workers = Array.from({ length: count }, () => {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    const underWay: number[] = [];
    const feed = (): void => {
      const batch = next();
      if (!batch) return;
      underWay.push(sent++);
      worker.postMessage({ job, batch });
    };
    worker.onmessage = ({ data: { done, faults, kind } }) => {
      try {
        if (faults) throw new VolteError(faults, kind);
        early.set(underWay.shift()!, done);
        feed();
        for (; early.has(taken); early.delete(taken++)) take(...early.get(taken)!);
        if (taken === sent) resolve();
      } catch (error) {
        reject(error);
      }
    };
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error(`a worker failed: ${event.message}`));
    };
    return { worker, feed };
  });
  // With a second batch waiting, a worker never idles while its answer is on the way.
  for (const { feed } of [...workers, ...workers]) feed();
  return promise.finally(() => workers.forEach(({ worker }) => worker.terminate()));
}
