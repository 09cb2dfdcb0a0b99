/** The command line. */
import { pluginError, VolteError } from "../../kit/mod.ts";
import { missingLibrary } from "../shared/faults.ts";
import type { Definition } from "./command.ts";
import { Configuration } from "./configuration.ts";
import { readArguments, SHARED, usageError } from "./flags.ts";
import { commandHelp, overview } from "./help.ts";
import { Inputs } from "./inputs.ts";
import { Output } from "./output.ts";
import { limitsOf } from "./session.ts";
import { remark, status, tell, write } from "./terminal.ts";

/** Each command is loaded only when it is named, or when all are listed. */
const COMMANDS: Readonly<Record<string, () => Promise<Definition>>> = {
  experiment: async () => (await import("./commands/experiment.ts")).experiment,
  run: async () => (await import("./commands/run.ts")).run,
  invert: async () => (await import("./commands/transform.ts")).invert,
  specialize: async () => (await import("./commands/specialize.ts")).specialize,
  annotate: async () => (await import("./commands/annotate.ts")).annotate,
  optimize: async () => (await import("./commands/transform.ts")).optimize,
  normalize: async () => (await import("./commands/transform.ts")).normalize,
  compile: async () => (await import("./commands/compile.ts")).compile,
  convert: async () => (await import("./commands/convert.ts")).convert,
  compare: async () => (await import("./commands/compare.ts")).compare,
  check: async () => (await import("./commands/check.ts")).check,
  plugins: async () => (await import("./commands/plugins.ts")).plugins,
  new: async () => (await import("./commands/new.ts")).starter,
  sweep: async () => (await import("./commands/sweep.ts")).sweep,
  prove: async () => (await import("./commands/prove.ts")).prove,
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
  const limits = limitsOf(values), output = new Output(values), inputs = new Inputs(limits, output);
  const configuration = new Configuration(values), { writes = ["text"] } = definition;
  let modules: readonly string[] = [];
  try {
    const configured = await configuration.open(inputs);
    ({ modules } = configured.additions);
    if (writes !== "program") output.choose(writes, configured.registry);
    const session = { ...configured, flags: values, limits, inputs, output };
    return await definition.run(session, operands, values);
  } catch (error) {
    // Deep recursion ends in a RangeError, which is a limit. Any other surprise is likely a plugin's.
    const culprit = modules.join(" or ") || (error instanceof RangeError && "volte");
    throw configuration.explain(inputs.explain(culprit ? pluginError(culprit, error) : error));
  } finally {
    await output.saved;
  }
}

async function dispatch([name, ...args]: readonly string[]): Promise<number | void> {
  if (Object.hasOwn(COMMANDS, name)) return await perform(name, args);
  if (name === "--version" || name === "-V") {
    const manifest = await import("../../../deno.json", { with: { type: "json" } });
    return write(`${manifest.default.version}\n`);
  }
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

/** Runs a command line and returns its exit status. */
export async function main(args: readonly string[]): Promise<number> {
  try {
    return await dispatch(args) ?? 0;
  } catch (thrown) {
    const error = missingLibrary(thrown) ?? thrown;
    if (error instanceof VolteError) tell(error.faults, "error");
    // Left to Deno, a bug would end in the status 1, which means "no".
    else remark(`error: Volte failed, which is a bug.\n${Deno.inspect(error)}\n`);
    return error instanceof VolteError && error.kind === "limit" ? 3 : 2;
  } finally {
    status("");
  }
}
