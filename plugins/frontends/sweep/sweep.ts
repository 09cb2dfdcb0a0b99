import {
  createSetup,
  type Limits,
  type Registry,
  type Resolved,
  VolteError,
} from "../../kit/mod.ts";
import type { Additions } from "../shared/slot_files.ts";
import { withTexts } from "./counterexample.ts";
import { type Batch, Examiner, type Findings, type Job, type Row } from "./examiner.ts";
import { openJournal } from "./journal.ts";
import { lock, type Shard } from "./record.ts";
import { isWhole, type Space, spaceOf, type SweepSize } from "./space.ts";
import { add, NOTHING, type Outcome, outcomeOf } from "./tally.ts";

/** How a sweep is carried out. */
export interface SweepOptions {
  /** They hold for each machine. Those that are left out keep their defaults. */
  readonly limits?: Partial<Limits>;
  /** How many machines of the whole space have their behaviour checked. The default is 1,000. */
  readonly check?: number | "all";
  /** How many counterexamples are kept. The default is 5. */
  readonly counterexamples?: number;
  /** The share to take. */
  readonly shard?: Shard;
  /** The default is one a core, unless the sweep is over before they would have started. */
  readonly workers?: number;
  /** Where to record finished work and counterexamples, and to go on from. */
  readonly folder?: string;
  /** Called at the start and after each batch. */
  readonly progress?: (done: number, total: number) => void;
  /** Is given a row for each machine, a batch at a time and in order. */
  readonly each?: (rows: readonly Row[]) => void;
}

/** The options, with the plugins loaded and the limits filled in. */
export type Sweeping = SweepOptions & { limits: Limits; registry: Registry; additions: Additions };

/** Milliseconds: for one batch, between two records, and before workers are worth starting. */
const BATCH_TIME = 40, SAVE_EVERY = 500, ALONE = 300;

/** Prepares a sweep, and refuses what can be refused without work. */
export async function examinerFor(
  size: SweepSize,
  config: Resolved,
  { registry, additions, limits, check = 1000, counterexamples: keep = 5, each, shard }: Sweeping,
): Promise<Examiner> {
  const message = shard && !(isWhole(shard.index, 1) && isWhole(shard.count, shard.index))
    ? `there is no shard ${shard.index}/${shard.count}: write I/N, with I from 1 to N`
    : !(isWhole(keep, 0) && (check === "all" || isWhole(check, 0))) &&
      "the machines to check and the counterexamples to keep are whole numbers";
  if (message) throw new VolteError({ message });
  const setup = await createSetup(config, registry), space: Space = spaceOf(size, config, setup.L);
  const plain = { ...limits, progress: undefined };
  return new Examiner(setup, { space, additions, limits: plain, check, keep, rows: Boolean(each) });
}

/** Examines batches on several workers. They are taken in order, so what is done is a prefix. */
async function inWorkers(
  job: Job,
  count: number,
  next: () => Batch | undefined,
  take: (findings: Findings) => Promise<void>,
): Promise<void> {
  const { WorkerPool } = await import("../shared/workers.ts");
  const module = new URL("./worker.ts", import.meta.url);
  await using pool = new WorkerPool<Batch, Findings>(module, count, job, job.limits.memory);
  for (const underWay: Promise<Findings>[] = [];;) {
    // With more batches than workers, none idles while an earlier batch is awaited.
    for (let batch; underWay.length < 3 * count && (batch = next());) {
      underWay.push(pool.run(batch));
      underWay.at(-1)!.catch(() => {});
    }
    if (underWay.length === 0) return;
    await take(await underWay.shift()!);
  }
}

/** Puts equation (1) to every machine of the examiner's space, and runs some of them. */
export async function performSweep(examiner: Examiner, options: Sweeping): Promise<Outcome> {
  const { shard = { index: 1, count: 1 }, workers, folder, progress, each, registry } = options;
  const { job } = examiner;
  const total = Math.max(0, Math.ceil((examiner.machines.count - shard.index + 1) / shard.count));
  using _lock = folder === undefined ? undefined : lock(folder);
  const journal = folder === undefined
    ? undefined
    : await openJournal(folder, examiner, registry, shard, total);
  let tally = journal?.record.tally ?? NOTHING;
  progress?.(tally.numbers, total);
  if (journal?.record.finished) return outcomeOf(tally, job.check);

  let length = 1, next = tally.numbers, saved = performance.now();
  const batch = (): Batch | undefined => {
    if (next === total) return undefined;
    const first = shard.index - 1 + next * shard.count, own = Math.min(length, total - next);
    next += own;
    return { first, stride: shard.count, length: own };
  };
  const take = async ({ tally: part, rows, time }: Findings): Promise<void> => {
    tally = add(tally, part, job.keep);
    length = Math.ceil(part.numbers * Math.min(4, BATCH_TIME / time));
    each?.(rows);
    progress?.(tally.numbers, total);
    if (performance.now() - saved < SAVE_EVERY) return;
    await journal?.save(tally, false);
    saved = performance.now();
  };
  await journal?.save(tally, false);
  const threads = workers ?? navigator.hardwareConcurrency;
  const aloneUntil = threads === 1 ? Infinity : performance.now() + (workers ? 0 : ALONE);
  while (next < total && performance.now() < aloneUntil) await take(examiner.examine(batch()!));
  if (next < total) await inWorkers(job, Math.min(threads, total - next), batch, take);
  tally = { ...tally, witnesses: tally.witnesses.map((witness) => withTexts(witness, examiner)) };
  await journal?.save(tally, true);
  return outcomeOf(tally, job.check);
}
