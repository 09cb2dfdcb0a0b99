import { dirname, extname, join, resolve } from "node:path";
import { combinations, VolteError } from "../../../kit/mod.ts";
import { Draft, namesInFolder, statOf } from "../../shared/files.ts";
import { exitStatus } from "../../shared/verdict.ts";
import {
  examinerFor,
  merge,
  performSweep,
  type Row,
  type Shard,
  type SweepResult,
} from "../../sweep/mod.ts";
import type { Definition } from "../command.ts";
import { checkFlag, count, formatFlag, positive, usageError } from "../flags.ts";
import { progressBar } from "../progress.ts";
import type { Session } from "../session.ts";
import { tell } from "../terminal.ts";
import {
  cellsOf,
  ROW_COLUMNS,
  spaceTable,
  sweepObject,
  sweepTable,
  sweepText,
} from "./sweep_report.ts";

interface Flags {
  states?: number[];
  length?: number[];
  symbols?: number[];
  random?: number;
  seed?: number;
  halting?: boolean;
  check?: number | "all";
  counterexamples?: number;
  shard?: Shard;
  workers?: number;
  out?: string;
  each?: string;
  merge?: boolean;
  to?: string;
}

function shardOf(text: string): Shard {
  const [, index, count] = /^(\d+)\/(\d+)$/.exec(text) ?? [];
  if (!count) throw "Write I/N, with I from 1 to N.";
  return { index: Number(index), count: Number(count) };
}

/** One size or a list. 1,000 is one, but 2,500 could be either. */
function sizes(text: string): number[] {
  if (!/^\d{1,3}(,\d{3})+$/.test(text)) return text.split(",").map((size) => positive(size.trim()));
  if (text.includes(",0")) return [positive(text)];
  throw `Write ${text.replaceAll(",", "")} for one size, or "${
    text.replaceAll(",", ", ")
  }" for a list.`;
}

/** A sweep for each combination and size, one after the other. */
async function sweepAll(session: Session, flags: Flags): Promise<SweepResult[]> {
  const { configs, registry, additions, limits, inputs, output } = session;
  const { states = flags.length, symbols, halting, seed = 1, out, each } = flags;
  if (flags.seed !== undefined && !flags.random) {
    throw usageError("sweep", "--seed goes with --random");
  }
  if (flags.states && flags.length) {
    throw usageError("sweep", "--length is --states by another name");
  }
  const random = flags.random ? { count: flags.random, seed } : undefined;
  const options = { ...flags, registry, additions, limits, each: each ? () => {} : undefined };
  const skip = ({ message }: { message: string }): void =>
    tell([{ message: `left out: ${message}` }], "note");
  const examiners = [];
  for (const config of combinations(configs, registry, undefined, skip)) {
    for (const size of states ?? [undefined]) {
      for (const width of symbols ?? [undefined]) {
        examiners.push(
          await examinerFor({ states: size, symbols: width, random, halting }, config, options),
        );
      }
    }
  }
  const folders = examiners.map((_, i, all) =>
    out && all.length > 1 ? join(out, `row-${i + 1}`) : out
  );
  const kept = folders.flatMap((folder) => folder ? filesIn(folder) : []);
  for (const path of kept) output.reserve(path);
  if (each !== undefined) {
    output.reserve(each);
    if (inputs.has(each) || kept.some((path) => resolve(path) === resolve(each))) {
      throw new VolteError({ message: `--each would overwrite ${each}, which this sweep needs` });
    }
    if (each === "-" || each.startsWith("/dev/") || ![".csv", ".txt", ""].includes(extname(each))) {
      throw usageError("sweep", `--each writes a CSV file, and cannot write ${each}`);
    }
  }

  const spaces = spaceTable(examiners.map(({ job }) => job.space)), results: SweepResult[] = [];
  const csv = each === undefined ? undefined : await import("../../shared/csv.ts");
  using draft = csv && new Draft(each!);
  draft?.write(csv!.csvRows([[...spaces.columns, ...ROW_COLUMNS]]));
  for (const [i, examiner] of examiners.entries()) {
    const write = (rows: readonly Row[]): void =>
      draft?.write(csv!.csvRows(rows.map((row) => [...spaces.rows[i], ...cellsOf(row)])));
    const own = { ...options, folder: folders[i], progress: progressBar(), each: write };
    results.push({ space: examiner.job.space, outcome: await performSweep(examiner, own) });
  }
  await draft?.finish();
  return results;
}

/** What a sweep keeps in its folder, or would. */
function filesIn(folder: string): string[] {
  const there = statOf(folder)?.isDirectory ? namesInFolder(folder) : [];
  const copies = there.filter((name) => /^(counterexample|L)-/.test(name));
  return ["sweep.json", "config.json", ".volte", ...copies].map((name) => join(folder, name));
}

function mergeAll(
  { flags: shared, output }: Session,
  folders: string[],
  flags: Flags,
): Promise<SweepResult[]> {
  const { states, length, symbols, random, seed, halting, check, shard, out, each } = flags;
  const space = [states, length, symbols, random, seed, halting, shard];
  const own = [...space, check, flags.counterexamples, out, each];
  if ([...own, shared.config, shared.set].some((flag) => flag !== undefined)) {
    throw usageError(
      "sweep",
      "--merge takes its space and configuration from the folders, and no others",
    );
  }
  if (folders.length === 0) throw usageError("sweep", "--merge lacks its folders");
  return merge(
    folders,
    (record) => filesIn(dirname(record)).forEach((path) => output.reserve(path)),
  );
}

export const sweep: Definition<Flags> = {
  operands: "[DIR…]",
  summary: "put equation (1) to every machine of a size, or to random ones, and run some",
  examples: [
    "sweep --states 4 --symbols 2",
    "sweep --states 2,3 --symbols 2 --set L-inv.order=reverse,keep -o table.csv",
    "sweep --states 40 --symbols 3 --random 100 --seed 7 --halting",
  ],
  flags: {
    states: {
      value: "N",
      help: "states, or a list of such sizes; with --random, up to N",
      read: sizes,
    },
    length: {
      value: "N",
      help: "the same for a language of instructions: up to N of them",
      read: sizes,
    },
    symbols: {
      value: "K",
      help: "symbols, the blank included, or a list; for counter machines, counters",
      read: sizes,
    },
    random: { value: "COUNT", help: "draw this many machines", read: positive },
    seed: { value: "S", help: "the seed of --random (1)", read: count },
    halting: { help: "take only machines that halt on a sample" },
    check: checkFlag("check the behaviour of this many machines, or of all (1,000)"),
    counterexamples: { value: "N", help: "keep this many (5)", read: count },
    shard: { value: "I/N", help: "take only share I of N", read: shardOf },
    workers: { value: "N", help: "threads (default: one a core)", read: positive },
    out: { value: "DIR", help: "record finished work, and go on from what is recorded" },
    each: { value: "FILE", help: "write a CSV row for every machine" },
    merge: { help: "add up the shards in the DIRs" },
    to: formatFlag("text, csv or latex", "text"),
  },
  writes: ["text", "csv", "latex"],
  async run(session, folders, flags) {
    if (folders.length > 0 && !flags.merge) {
      throw usageError(
        "sweep",
        `sweep has no use for ${JSON.stringify(folders[0])} without --merge`,
      );
    }
    const results =
      await (flags.merge ? mergeAll(session, folders, flags) : sweepAll(session, flags));
    await session.output.emitTable(
      () => sweepText(results, session.output.paint),
      () => sweepObject(results),
      () => sweepTable(results),
    );
    return exitStatus(results.map(({ outcome }) => outcome.finding));
  },
};
