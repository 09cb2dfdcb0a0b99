import { join } from "node:path";
import { grouped, VolteError } from "../../kit/mod.ts";
import { statOf } from "../shared/files.ts";
import { mismatch, readRecord, RECORD, type SweepRecord } from "./record.ts";
import type { Space } from "./space.ts";
import { add, type Outcome, outcomeOf } from "./tally.ts";

/** One sweep's space, and what was found in it. */
export interface SweepResult {
  readonly space: Space;
  readonly outcome: Outcome;
}

type Found = { readonly folder: string; readonly record: SweepRecord };

/** Adds up the finished shards of one sweep. Missing, repeated and foreign ones are refused. */
async function mergeShards(folders: readonly string[]): Promise<SweepResult> {
  const shards = new Map<number, Found>(), sorts = new Map<boolean, Found>();
  const refuse = (message: string, hint?: string): VolteError => new VolteError({ message, hint });
  for (const folder of folders) {
    const record = await readRecord(folder);
    if (!record) {
      throw refuse(`${folder} holds no sweep`, "Name the folders that were given to --out.");
    }
    const { index, count } = record.shard;
    // The oldest records lack `check`, so one record with it and one without are kept to compare.
    for (const earlier of sorts.values()) {
      const other = mismatch(earlier.record, record);
      if (other) throw refuse(`${folder} is from a sweep with ${other} than ${earlier.folder}`);
    }
    sorts.set(record.check === undefined, { folder, record });
    if (shards.has(index)) {
      throw refuse(
        `shard ${index}/${count} is repeated: in ${shards.get(index)!.folder} and in ${folder}`,
      );
    }
    if (!record.finished) {
      throw refuse(
        `${folder} is not finished: ${grouped(record.tally.numbers)} of ${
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
  const tally = records.map(({ tally }) => tally).reduce((a, b) => add(a, b, records[0].keep));
  return {
    space: records[0].space,
    outcome: outcomeOf(tally, records.find(({ check }) => check !== undefined)?.check),
  };
}

/** Merges shards. Those of a matrix have a numbered folder for each row. `reading` is told each record. */
export async function merge(
  folders: readonly string[],
  reading: (path: string) => void,
): Promise<SweepResult[]> {
  const holds = (...path: string[]): boolean =>
    folders.some((folder) => statOf(join(folder, ...path, RECORD)));
  const rows: string[] = [], results: SweepResult[] = [];
  while (!holds() && holds(`row-${rows.length + 1}`)) rows.push(`row-${rows.length + 1}`);
  for (const row of rows.length > 0 ? rows : ["."]) {
    const shards = folders.map((folder) => join(folder, row));
    for (const shard of shards) reading(join(shard, RECORD));
    results.push(await mergeShards(shards));
  }
  return results;
}
