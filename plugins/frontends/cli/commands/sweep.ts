import { counted, grouped, type VolteError } from "../../../../core/mod.ts";
import { mergeShards, type Outcome, performSweep, type Shard } from "../../sweep/mod.ts";
import type { Definition } from "../command.ts";
import { count, positive, usageError } from "../flags.ts";
import type { Session } from "../session.ts";
import { status, table, tell } from "../terminal.ts";

interface Flags {
  states?: number;
  symbols?: number;
  random?: number;
  seed?: number;
  shard?: Shard;
  workers?: number;
  out?: string;
  merge?: boolean;
}

function duration(seconds: number): string {
  return seconds < 100
    ? `${Math.ceil(seconds)} s`
    : seconds < 6000
    ? `${Math.round(seconds / 60)} min`
    : `${grouped(Math.round(seconds / 3600))} h`;
}

function progressBar(): (done: number, total: number) => void {
  let first: number | undefined, shown = 0;
  const started = performance.now();
  return (done, total) => {
    if (first === undefined && done > 0) {
      tell(
        [{
          message: `going on after ${counted(done, "machine")} of ${
            grouped(total)
          }, which the folder records as done`,
        }],
        "note",
      );
    }
    first ??= done;
    if (done === first || performance.now() - shown < 100) return;
    shown = performance.now();
    const rate = (done - first) / (shown - started) * 1000,
      bar = "█".repeat(24 * done / total).padEnd(24, "░");
    status(
      `${bar} ${grouped(done)} of ${grouped(total)}, ${grouped(Math.round(rate))}/s, ${
        duration((total - done) / rate)
      } left`,
    );
  };
}

function shardOf(text: string): Shard {
  const [, index, count] = /^(\d+)\/(\d+)$/.exec(text) ?? [];
  if (!count) throw "Write I/N, with I from 1 to N.";
  return { index: Number(index), count: Number(count) };
}

function outcomeOf(
  session: Session,
  folders: readonly string[],
  { states, symbols, random, seed, shard, workers, out, merge }: Flags,
): Promise<Outcome> {
  const { configs, modules, limits, flags } = session;
  const usage = (message: string): VolteError => usageError("sweep", message);
  if (merge) {
    if (
      [states, symbols, random, seed, shard, out, flags.config, flags.set].some((flag) =>
        flag !== undefined
      )
    ) {
      throw usage("--merge takes its space and configuration from the folders, and no others");
    }
    if (folders.length === 0) throw usage("--merge lacks its folders");
    return mergeShards(folders);
  }
  if (folders.length > 0) {
    throw usage(`sweep has no use for ${JSON.stringify(folders[0])} without --merge`);
  }
  if (states === undefined || symbols === undefined) {
    throw usage("a sweep needs --states and --symbols");
  }
  if (seed !== undefined && random === undefined) throw usage("--seed goes with --random");
  const size = {
    states,
    symbols,
    random: random === undefined ? undefined : { count: random, seed: seed ?? 1 },
  };
  return performSweep(size, configs.map((config) => ({ ...config, plugins: modules })), {
    limits,
    shard,
    workers,
    folder: out,
    progress: progressBar(),
  });
}

export const sweep: Definition<Flags> = {
  operands: "[DIR…]",
  summary: "put equation (1) to every machine of a size, or to random ones",
  examples: [
    "sweep --states 4 --symbols 2",
    "sweep --states 3 --symbols 2 --set L-inv.order=keep",
    "sweep --states 40 --symbols 3 --random 1000 --seed 7",
  ],
  flags: {
    states: { value: "N", help: "states, from 1 to N; with --random, up to N", read: positive },
    symbols: {
      value: "K",
      help: "symbols, the blank included; for counter machines, counters",
      read: positive,
    },
    random: { value: "COUNT", help: "draw this many machines", read: positive },
    seed: { value: "S", help: "the seed of --random (1)", read: count },
    shard: { value: "I/N", help: "take only share I of N", read: shardOf },
    workers: { value: "N", help: "threads (default: one a core)", read: positive },
    out: { value: "DIR", help: "record finished work, and go on from what is recorded" },
    merge: { help: "add up the shards in the DIRs" },
  },
  async run(session, folders, flags) {
    const outcome = await outcomeOf(session, folders, flags),
      { machines, equivalent, different, trivial, counterexamples } = outcome;
    const rows = [
      ["machines", grouped(machines), ""],
      [
        "equivalent",
        grouped(equivalent),
        `of which ${grouped(trivial)} trivial: the residual reaches no exit`,
      ],
      ["different", grouped(different), ""],
    ];
    const files = counterexamples.map((text, i) => `\n// Counterexample ${i + 1}\n${text}`);
    session.emit(() => table(rows, { right: [1] }) + files.join(""), () => outcome);
    return different > 0 ? 1 : 0;
  },
};
