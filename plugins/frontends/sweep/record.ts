/** The record that a sweep keeps in its folder, and the merging of shards' records. */
import { join } from "node:path";
import { conforms, defaultLimits, grouped, VolteError } from "../../../core/mod.ts";
import { makeFolder, readSource, statOf, writeWhole } from "../shared/files.ts";
import type { Space } from "./examiner.ts";
import { add, type Outcome, outcomeOf, type Tally } from "./tally.ts";

/** Share `index` of `count`, from 1: every machine whose number leaves the remainder `index` − 1. */
export interface Shard {
  /** From 1 to `count`. */
  readonly index: number;
  /** The number of shares. */
  readonly count: number;
}

/** The order of machines is part of this format: changing it needs a new version. */
export const VERSION = 1;

export interface SweepRecord {
  readonly version: number;
  readonly space: Space;
  /** A hash of each plugin module, since an edited plugin is another configuration. */
  readonly plugins: readonly string[];
  readonly shard: Shard;
  /** The machines in this shard. */
  readonly total: number;
  readonly finished: boolean;
  /** Of the shard's first `tally.machines` machines. */
  readonly tally: Tally;
}

const FILE = "sweep.json";
const WHOLE = { type: "integer", minimum: 0 } as const;

function object<P extends object>(
  properties: P,
): { type: "object"; required: string[]; properties: P } {
  return { type: "object", required: Object.keys(properties), properties };
}

const SCHEMA = object({
  space: object({ config: { type: "object" }, states: WHOLE, symbols: WHOLE }),
  plugins: { type: "array" },
  shard: object({ index: WHOLE, count: WHOLE }),
  total: WHOLE,
  finished: { type: "boolean" },
  tally: object({
    machines: WHOLE,
    different: WHOLE,
    trivial: WHOLE,
    witnesses: { type: "array", items: object({ index: WHOLE, size: WHOLE }) },
  }),
});

export async function readRecord(folder: string): Promise<SweepRecord | undefined> {
  const path = join(folder, FILE);
  if (!statOf(path)) return undefined;
  const { text } = await readSource(path, defaultLimits);
  const damaged = new VolteError({
    message: `${path} is not the record of a sweep`,
    hint: "Move it away to start afresh.",
  });
  let record: SweepRecord;
  try {
    record = JSON.parse(text);
  } catch {
    throw damaged;
  }
  if (record?.version > VERSION) {
    throw new VolteError({
      message: `${path} was written by a later Volte, in version ${record.version} of the format`,
    });
  }
  if (
    !await conforms(SCHEMA, record) ||
    record.tally.machines > record.total
  ) throw damaged;
  return record;
}

/** A finished record comes with its counterexamples, as files with this extension. */
export function writeRecord(folder: string, record: SweepRecord, extension = "txt"): void {
  makeFolder(folder);
  const texts = record.finished ? outcomeOf(record.tally).counterexamples : [];
  texts.forEach((text, i) =>
    writeWhole(join(folder, `counterexample-${i + 1}.${extension}`), text)
  );
  writeWhole(join(folder, FILE), `${JSON.stringify(record, null, 2)}\n`);
}

/** What makes two records belong to different sweeps, if anything does. */
export function mismatch(a: SweepRecord, b: SweepRecord): string | undefined {
  const aspects = (
    { space: { config, states, symbols, random }, plugins, shard }: SweepRecord,
  ): [string, unknown][] => [
    ["another space", [states, symbols, random]],
    ["another configuration", config],
    ["other plugin code", plugins],
    ["another number of shards", shard.count],
  ];
  const theirs = aspects(b);
  return aspects(a).find(([, value], i) => JSON.stringify(value) !== JSON.stringify(theirs[i][1]))
    ?.[0];
}

/** Adds up the finished shards of one sweep. Missing, repeated and foreign ones are refused. */
export async function mergeShards(folders: readonly string[]): Promise<Outcome> {
  const shards = new Map<number, { folder: string; record: SweepRecord }>();
  const refuse = (message: string, hint?: string): VolteError => new VolteError({ message, hint });
  for (const folder of folders) {
    const record = await readRecord(folder);
    if (!record) {
      throw refuse(`${folder} holds no sweep`, "Name the folders that were given to --out.");
    }
    const [first] = shards.values(), { index, count } = record.shard;
    const other = first && mismatch(first.record, record);
    if (other) throw refuse(`${folder} is from a sweep with ${other} than ${first.folder}`);
    if (shards.has(index)) {
      throw refuse(
        `shard ${index}/${count} is repeated: in ${shards.get(index)!.folder} and in ${folder}`,
      );
    }
    if (!record.finished) {
      throw refuse(
        `${folder} is not finished: ${grouped(record.tally.machines)} of ${
          grouped(record.total)
        } machines`,
        "Run its sweep again to go on.",
      );
    }
    shards.set(index, { folder, record });
  }
  const records = [...shards.values()].map(({ record }) => record), { count } = records[0].shard;
  const missing: number[] = [];
  for (let index = 1; index <= count && missing.length < 10; index++) {
    if (!shards.has(index)) missing.push(index);
  }
  if (missing.length > 0) {
    throw refuse(
      `of ${count} shards, these are missing: ${missing.join(", ")}${
        count - shards.size > 10 ? ", …" : ""
      }`,
    );
  }
  return outcomeOf(records.map(({ tally }) => tally).reduce(add));
}
