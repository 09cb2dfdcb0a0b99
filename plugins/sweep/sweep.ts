import { defaultLimits, type Limits, VolteError } from "../../core/mod.ts";
import { type Batch, Examiner, type Space } from "./examiner.ts";
import { examineInWorkers } from "./pool.ts";
import {
  mismatch,
  readRecord,
  type Shard,
  type SweepRecord,
  VERSION,
  writeRecord,
} from "./record.ts";
import { add, NOTHING, type Outcome, outcomeOf, type Tally } from "./tally.ts";

/** How a sweep is carried out. None of it changes what the whole sweep finds. */
export interface SweepOptions {
  /** They hold for each machine. */
  readonly limits?: Limits;
  /** The share to take. */
  readonly shard?: Shard;
  /** The default is one a core. */
  readonly workers?: number;
  /** Where to record finished work, and to go on from. */
  readonly folder?: string;
  /** Called at the start and after each batch. */
  readonly progress?: (done: number, total: number) => void;
}

/** Milliseconds of work that a kill may cost. */
const SAVE_EVERY = 500;

async function fingerprint(url: string): Promise<string> {
  return new Uint8Array(await crypto.subtle.digest("SHA-256", await (await fetch(url)).bytes()))
    .toHex();
}

/** Puts equation (1) to every machine of a space. `modules` are the URLs of the plugins that it needs. */
export async function performSweep(
  space: Space,
  modules: readonly string[],
  options: SweepOptions = {},
): Promise<Outcome> {
  const {
    shard = { index: 1, count: 1 },
    workers = navigator.hardwareConcurrency,
    folder,
    progress,
  } = options;
  if (!(space.states >= 2 && space.symbols >= 1)) {
    throw new VolteError({ message: "a machine has at least 2 states and 1 symbol" });
  }
  const job = {
    space,
    modules,
    limits: { ...options.limits ?? defaultLimits, progress: undefined },
  };
  const examiner = await Examiner.create(job);
  const total = Math.max(0, Math.ceil((examiner.count - shard.index + 1) / shard.count));
  const plugins = await Promise.all(modules.map(fingerprint));
  const fresh: SweepRecord = {
    version: VERSION,
    space,
    plugins,
    shard,
    total,
    finished: false,
    tally: NOTHING,
  };
  const earlier = folder === undefined ? undefined : await readRecord(folder);
  const other = earlier &&
    (mismatch(earlier, fresh) ?? (earlier.shard.index !== shard.index && "another shard"));
  if (other) {
    throw new VolteError({
      message: `${folder} holds a sweep with ${other}`,
      hint: "Give this one a folder of its own.",
    });
  }
  if (earlier?.finished) return outcomeOf(earlier.tally);

  let tally = earlier?.tally ?? NOTHING, saved = 0;
  const save = (finished: boolean): void => {
    if (folder !== undefined) writeRecord(folder, { ...fresh, finished, tally });
    saved = performance.now();
  };
  const take = (next: Tally): void => {
    tally = add(tally, next);
    progress?.(tally.machines, total);
    if (performance.now() - saved > SAVE_EVERY) save(false);
  };
  // A batch takes some hundredths of a second; work grows with states × rules.
  const length = Math.ceil(50_000 / (space.states ** 2 * (space.random ? 1 : 0.5)) / space.symbols);
  function* batches(from: number): Generator<Batch> {
    for (let i = from; i < total; i += length) {
      yield {
        first: shard.index - 1 + i * shard.count,
        stride: shard.count,
        length: Math.min(length, total - i),
      };
    }
  }
  save(false);
  progress?.(tally.machines, total);
  const threads = Math.min(workers, Math.floor((total - tally.machines) / length / 2));
  if (threads > 1) await examineInWorkers(job, batches(tally.machines), threads, take);
  else for (const batch of batches(tally.machines)) take(examiner.examine(batch));
  tally = {
    ...tally,
    witnesses: tally.witnesses.map((witness) => ({
      ...witness,
      text: examiner.shrink(witness.index),
    })),
  };
  save(true);
  return outcomeOf(tally);
}
