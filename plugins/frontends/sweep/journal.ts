/** A sweep's folder: its record, its configuration and its counterexamples. */
import { grouped, type Registry, VolteError } from "../../kit/mod.ts";
import { namesInFolder } from "../shared/files.ts";
import {
  checkReplaceable,
  configFiles,
  hashOf,
  withCopies,
  writeFolder,
} from "../shared/folder.ts";
import { uninterrupted } from "../shared/interrupts.ts";
import { extensionOf } from "../shared/programs.ts";
import type { Examiner } from "./examiner.ts";
import { resultsHash, sourceHash } from "./fingerprint.ts";
import {
  mismatch,
  readRecord,
  type Shard,
  type SweepRecord,
  VERSION,
  writeRecord,
} from "./record.ts";
import { counterexamplesOf, NOTHING, type Tally } from "./tally.ts";

export interface Journal {
  /** What the folder holds so far. */
  readonly record: SweepRecord;
  /** A finished sweep gets its counterexamples as files, and a configuration that repeats them. */
  save(tally: Tally, finished: boolean): Promise<void>;
}

/** Opens the folder of this sweep, which the caller has locked. Any other sweep's is refused. */
export async function openJournal(
  folder: string,
  examiner: Examiner,
  registry: Registry,
  shard: Shard,
  total: number,
): Promise<Journal> {
  const { space, additions, check, keep, rows } = examiner.job, { modules } = additions;
  const [config, copies] = withCopies(space.config, registry);
  const fresh: SweepRecord = {
    version: VERSION,
    space: { ...space, config },
    plugins: [...modules.map(sourceHash), ...[...copies.values()].map(hashOf)],
    results: modules.length > 0 ? resultsHash(examiner) : undefined,
    check,
    keep,
    shard,
    total,
    finished: false,
    tally: NOTHING,
  };
  const record = await readRecord(folder) ?? fresh, done = record.tally.numbers;
  const other = mismatch(record, fresh) ?? (record.shard.index !== shard.index && "another shard");
  const hint = "Give this one a folder of its own.";
  if (other) throw new VolteError({ message: `${folder} holds a sweep with ${other}`, hint });
  if (rows && done > 0) {
    const message = `--each would lack the ${
      grouped(done)
    } machines that ${folder} records as done`;
    throw new VolteError({ message, hint });
  }
  const files = configFiles(folder, space.config, undefined, additions, registry);
  if (!record.finished) {
    const inTheWay = namesInFolder(folder).filter((name) => name.startsWith("counterexample-"));
    // Refuse them before the work starts, so that none is wasted.
    checkReplaceable(folder, new Map([...files, ...inTheWay.map((name) => [name, ""] as const)]));
  }
  return {
    record,
    save: (tally, finished) =>
      uninterrupted(() => {
        if (finished) {
          const format = extensionOf(config.L.use, registry);
          counterexamplesOf(tally)
            .forEach((text, i) => files.set(`counterexample-${i + 1}.${format}`, text));
          writeFolder(folder, files);
        }
        writeRecord(folder, { ...fresh, finished, tally });
      }),
  };
}
