/** The record that a sweep keeps in its folder. */
import { join } from "node:path";
import { defaultLimits, VolteError } from "../../kit/mod.ts";
import { attempt, makeFolder, readSource, statOf, writeWhole } from "../shared/files.ts";
import type { Space } from "./space.ts";
import { COUNTS, NOTHING, type Tally } from "./tally.ts";

/** Share `index` of `count`, from 1: every machine whose number leaves the remainder `index` − 1. */
export interface Shard {
  /** From 1 to `count`. */
  readonly index: number;
  /** The number of shares. */
  readonly count: number;
}

/** The order of machines is part of this format: changing it needs a new version. */
export const VERSION = 3;

export interface SweepRecord {
  readonly version: number;
  readonly space: Space;
  /** A hash of each plugin module and of each file in a slot: an edited one is another. */
  readonly plugins: readonly string[];
  /** A hash of what plugin modules produce, if there are any. */
  readonly results?: string;
  /** How many machines of the whole space are to be checked. */
  readonly check?: number | "all";
  /** How many witnesses are kept. */
  readonly keep: number;
  readonly shard: Shard;
  /** The numbers in this shard. */
  readonly total: number;
  readonly finished: boolean;
  /** Of the shard's first `tally.numbers` numbers. */
  readonly tally: Tally;
}

export const RECORD = "sweep.json";
const WHOLE = { type: "integer", minimum: 0 } as const;

function object<P extends object>(
  properties: P,
): { type: "object"; required: string[]; properties: P } {
  return { type: "object", required: Object.keys(properties), properties };
}

const SCHEMA = object({
  version: { const: VERSION },
  space: object({ config: { type: "object" }, states: WHOLE, symbols: WHOLE }),
  plugins: { type: "array" },
  keep: WHOLE,
  shard: object({ index: WHOLE, count: WHOLE }),
  total: WHOLE,
  finished: { type: "boolean" },
  tally: object({
    ...Object.fromEntries(COUNTS.map((key) => [key, WHOLE])),
    witnesses: { type: "array", items: object({ index: WHOLE, size: WHOLE }) },
  }),
});

/** Version 1 ran no machine, so all that it counted are unchecked. */
function fromVersion1({ space, tally, ...rest }: SweepRecord): SweepRecord {
  const witnesses = tally.witnesses.map((witness) => ({ ...witness, wrong: false, halts: false }));
  return {
    ...rest,
    version: 2,
    space: { ...space, halting: false },
    keep: 5,
    tally: { ...NOTHING, ...tally, numbers: tally.machines, witnesses },
  };
}

/**
 * Version 2 took a failure of a store's program for a run without end. So of those, only the ones
 * that were seen to halt or to be wrong stay checked, and the others are unfinished.
 */
function fromVersion2({ space, tally, ...rest }: SweepRecord): SweepRecord {
  const { config } = space, isStore = config.L.use === "store";
  const L = isStore ? { ...config.L, partial: false } : config.L;
  const checked = isStore ? Math.max(tally.halting, tally.wrong) : tally.checked;
  return {
    ...rest,
    version: 3,
    space: { ...space, config: { ...config, L } },
    tally: { ...tally, checked, failed: 0, unfinished: tally.checked - checked },
  };
}

export async function readRecord(folder: string): Promise<SweepRecord | undefined> {
  const path = join(folder, RECORD);
  if (!statOf(path)) return undefined;
  const { text } = await readSource(path, defaultLimits);
  const damaged = new VolteError({
    message: `${path} is not the record of a sweep`,
    hint: "Move it away to start afresh.",
  });
  let record: SweepRecord;
  try {
    record = JSON.parse(text);
    if (record.version === 1) record = fromVersion1(record);
    if (record.version === 2) record = fromVersion2(record);
  } catch {
    throw damaged;
  }
  if (record.version > VERSION) {
    throw new VolteError({
      message: `${path} was written by a later Volte, in version ${record.version} of the format`,
    });
  }
  const { Check } = await import("npm:typebox@1.4.9/schema");
  if (!Check(SCHEMA as object, record) || record.tally.numbers > record.total) throw damaged;
  return record;
}

export function writeRecord(folder: string, record: SweepRecord): void {
  writeWhole(join(folder, RECORD), `${JSON.stringify(record, null, 2)}\n`);
}

/** Keeps other sweeps out of a folder. The system lifts the lock when this process ends. */
export function lock(folder: string): Disposable {
  makeFolder(folder);
  return attempt(`lock ${folder}`, () => {
    const file = Deno.openSync(join(folder, ".lock"), { write: true, create: true });
    if (file.tryLockSync(true)) return file;
    file.close();
    throw new VolteError({
      message: `another sweep is running in ${folder}, and has locked it`,
      hint: "Give each sweep, and each shard, a folder of its own.",
    });
  });
}

/** What makes two records belong to different sweeps, if anything does. */
export function mismatch(a: SweepRecord, b: SweepRecord): string | undefined {
  const aspects = ({ space: { config, ...size }, ...rest }: SweepRecord): [string, unknown][] => [
    ["another space", [size.states, size.symbols, size.random, size.halting]],
    ["another configuration", config],
    ["other plugin code", rest.plugins],
    ["plugins that gave other results", rest.results],
    ["another number of shards", rest.shard.count],
    ["another --check", rest.check],
    ["another --counterexamples", rest.keep],
  ];
  const theirs = aspects(b).map(([, value]) => value);
  return aspects(a).find(([, value], i) =>
    value !== undefined && theirs[i] !== undefined &&
    JSON.stringify(value) !== JSON.stringify(theirs[i])
  )?.[0];
}
