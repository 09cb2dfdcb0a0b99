import {
  checkConfig,
  combinations,
  type Config,
  defaultLimits,
  type Limits,
  VolteError,
} from "../../../core/mod.ts";
import { createRegistry, moduleUrl } from "../../mod.ts";
import { type Batch, Examiner, type Space } from "./examiner.ts";
import { fingerprint } from "./fingerprint.ts";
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

/** The machines of a sweep. */
export interface SweepSize {
  /** The number of states, from 2; for random machines, the most. */
  readonly states: number;
  /** The number of symbols, the blank included, or of counters. */
  readonly symbols: number;
  /** Without it, every machine of that size is taken. */
  readonly random?: { readonly count: number; readonly seed: number };
}

/** How a sweep is carried out. None of it changes what the whole sweep finds. */
export interface SweepOptions {
  /** They hold for each machine. */
  readonly limits?: Limits;
  /** The share to take. */
  readonly shard?: Shard;
  /** The default is one a core, unless the sweep is over before they would have started. */
  readonly workers?: number;
  /** Where to record finished work and counterexamples, and to go on from. */
  readonly folder?: string;
  /** Called at the start and after each batch. */
  readonly progress?: (done: number, total: number) => void;
}

/** Milliseconds: for one batch, between two records, and before workers are worth starting. */
const BATCH_TIME = 40, SAVE_EVERY = 500, ALONE = 300;

function checkSize({ states, symbols, random }: SweepSize, { index, count }: Shard): void {
  const atLeast = (least: number, n: number): boolean => Number.isSafeInteger(n) && n >= least;
  const message = !atLeast(2, states) || !atLeast(1, symbols)
    ? "a machine has at least 2 states and 1 symbol"
    : random && !(atLeast(1, random.count) && atLeast(0, random.seed))
    ? "a random sweep needs a count and a seed, both whole numbers"
    : !(atLeast(1, index) && atLeast(index, count)) &&
      `there is no shard ${index}/${count}: write I/N, with I from 1 to N`;
  if (message) throw new VolteError({ message });
}

/** Puts equation (1) to every machine of a size, under the one combination that the configurations give. */
export async function performSweep(
  size: SweepSize,
  configs: readonly Config[],
  options: SweepOptions = {},
): Promise<Outcome> {
  const { shard = { index: 1, count: 1 }, workers, folder, progress } = options;
  checkSize(size, shard);
  const modules = [...new Set(configs.flatMap(({ plugins = [] }) => plugins).map(moduleUrl))],
    registry = await createRegistry(modules);
  for (const config of configs) await checkConfig(config, registry);
  const [config, ...more] = combinations(configs, registry);
  if (more.length > 0) {
    throw new VolteError({ message: "a sweep takes one configuration, not a matrix" });
  }
  const random = size.random ? { count: size.random.count, seed: size.random.seed } : null;
  const space: Space = { config, states: size.states, symbols: size.symbols, random };
  const job = {
    space,
    modules,
    limits: { ...options.limits ?? defaultLimits, progress: undefined },
  };
  const examiner = await Examiner.create(job);
  const total = Math.max(0, Math.ceil((examiner.count - shard.index + 1) / shard.count));

  const fresh: SweepRecord = {
    version: VERSION,
    space,
    plugins: modules.map(fingerprint),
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
  let tally = earlier?.tally ?? NOTHING, saved = 0;
  progress?.(tally.machines, total);
  if (earlier?.finished) return outcomeOf(tally);

  const save = (finished: boolean): void => {
    if (folder !== undefined) {
      writeRecord(
        folder,
        { ...fresh, finished, tally },
        registry.get("language", config.L.use).formats?.[0],
      );
    }
    saved = performance.now();
  };
  let length = 1, next = tally.machines;
  const batch = (): Batch | undefined => {
    if (next === total) return undefined;
    const own = {
      first: shard.index - 1 + next * shard.count,
      stride: shard.count,
      length: Math.min(length, total - next),
    };
    next += own.length;
    return own;
  };
  const take = (part: Tally, time: number): void => {
    tally = add(tally, part);
    length = Math.ceil(part.machines * Math.min(4, BATCH_TIME / time));
    progress?.(tally.machines, total);
    if (performance.now() - saved > SAVE_EVERY) save(false);
  };
  save(false);
  const threads = workers ?? navigator.hardwareConcurrency;
  const aloneUntil = threads === 1 ? Infinity : performance.now() + (workers ? 0 : ALONE);
  while (next < total && performance.now() < aloneUntil) take(...examiner.examine(batch()!));
  if (next < total) await examineInWorkers(job, batch, Math.min(threads, total - next), take);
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
