/** The command line. */
import { blame, VolteError } from "../../../core/mod.ts";
import manifest from "../../../deno.json" with { type: "json" };
import type { Definition } from "./command.ts";
import { readArguments, SHARED, usageError } from "./flags.ts";
import { commandHelp, overview } from "./help.ts";
import { Session } from "./session.ts";
import { tell, write } from "./terminal.ts";

/** Each command is loaded only when it is named, or when all are listed. */
const COMMANDS: Readonly<Record<string, () => Promise<Definition>>> = {
  experiment: async () => (await import("./commands/experiment.ts")).experiment,
  run: async () => (await import("./commands/run.ts")).run,
  invert: async () => (await import("./commands/transform.ts")).invert,
  specialize: async () => (await import("./commands/specialize.ts")).specialize,
  annotate: async () => (await import("./commands/annotate.ts")).annotate,
  optimize: async () => (await import("./commands/transform.ts")).optimize,
  normalize: async () => (await import("./commands/transform.ts")).normalize,
  compile: async () => (await import("./commands/transform.ts")).compile,
  convert: async () => (await import("./commands/convert.ts")).convert,
  compare: async () => (await import("./commands/compare.ts")).compare,
  check: async () => (await import("./commands/check.ts")).check,
  plugins: async () => (await import("./commands/plugins.ts")).plugins,
  sweep: async () => (await import("./commands/sweep.ts")).sweep,
  graph: async () => (await import("./commands/graph.ts")).graph,
  serve: async () => (await import("./commands/report.ts")).serve,
  report: async () => (await import("./commands/report.ts")).report,
};

async function perform(name: string, args: readonly string[]): Promise<number | void> {
  const definition = await COMMANDS[name]();
  const { operands, values } = readArguments(name, args, { ...definition.flags, ...SHARED });
  if (values.help) return write(commandHelp(name, definition));
  const expected = definition.operands.split(" ").filter(Boolean);
  const missing = expected[operands.length];
  if (missing && !missing.startsWith("[")) {
    throw usageError(name, `${name} lacks its ${missing.replace("…", "")}`);
  }
  if (operands.length > expected.length && !definition.operands.includes("…")) {
    throw usageError(name, `${name} has no use for ${JSON.stringify(operands[expected.length])}`);
  }
  const session = new Session(values);
  try {
    await session.open();
    return await definition.run(session, operands, values);
  } catch (error) {
    // Deep recursion ends in a RangeError, which is a limit and no bug. With plugins loaded, any other surprise is likely theirs.
    const culprit = error instanceof Deno.errors.BrokenPipe
      ? undefined
      : session.modules.join(" or ") || (error instanceof RangeError && "volte");
    throw session.explain(culprit ? blame(culprit, error) : error);
  }
}

async function dispatch([name, ...args]: readonly string[]): Promise<number | void> {
  if (Object.hasOwn(COMMANDS, name)) return await perform(name, args);
  if (name === "--version" || name === "-V") return write(`${manifest.version}\n`);
  if (name === "help" && args.length > 0) return await dispatch([args[0], "--help"]);
  if (name !== undefined && !["help", "--help", "-h"].includes(name)) {
    throw new VolteError({
      message: `there is no command ${JSON.stringify(name)}`,
      hint: `Choose from ${Object.keys(COMMANDS).join(", ")}.`,
    });
  }
  const all = await Promise.all(
    Object.entries(COMMANDS).map(async ([name, load]) => [name, await load()] as const),
  );
  write(overview(all), name === undefined ? Deno.stderr : Deno.stdout);
  return name === undefined ? 2 : 0;
}

/** Runs a command line and returns its exit status. Only a bug is thrown. */
export async function main(args: readonly string[]): Promise<number> {
  try {
    return await dispatch(args) ?? 0;
  } catch (error) {
    // The reader has seen enough, as with `| head`.
    if (error instanceof Deno.errors.BrokenPipe) return 0;
    if (!(error instanceof VolteError)) throw error;
    tell(error.faults, "error");
    return error.kind === "limit" ? 3 : 2;
  } finally {
    write("");
  }
}
