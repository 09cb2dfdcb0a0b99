/** The command line. */
import { Command, CommanderError } from "commander";
import { blame, VolteError } from "../../core/mod.ts";
import manifest from "../../deno.json" with { type: "json" };
import type { Definition } from "./command.ts";
import { addSharedFlags } from "./flags.ts";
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

const EPILOGUE = `
A program is a file, a built-in name, or - for standard input.
Exit status: 0 yes, 1 no, 2 bad input or usage, 3 a limit was reached.
Start with: volte experiment`;

async function dispatch(args: readonly string[]): Promise<number> {
  let exitStatus = 0;
  const volte = new Command("volte")
    .description("The workbench for inverting and specializing reversible programs.")
    .version(manifest.version)
    .exitOverride()
    .enablePositionalOptions()
    .configureOutput({
      writeOut: (text) => write(text),
      writeErr: (text) => write(text, Deno.stderr),
    })
    .addHelpText("after", EPILOGUE);
  for (const name of Object.hasOwn(COMMANDS, args[0]) ? [args[0]] : Object.keys(COMMANDS)) {
    const definition = await COMMANDS[name]();
    const command = volte.command(`${name} ${definition.operands}`.trim()).description(
      definition.summary,
    )
      .showHelpAfterError(`  See volte ${name} --help.`)
      .addHelpText(
        "after",
        `\nExamples:\n${definition.examples.map((line) => `  volte ${line}`).join("\n")}`,
      );
    definition.flags?.(command);
    addSharedFlags(command);
    command.action(async () => {
      const session = new Session(command.opts());
      try {
        await session.open();
        exitStatus = await definition.run(session, command.args, command.opts()) ?? 0;
      } catch (error) {
        // Deep recursion ends in a RangeError, which is a limit and no bug.
        throw session.explain(error instanceof RangeError ? blame("volte", error) : error);
      }
    });
  }
  await volte.parseAsync(args, { from: "user" });
  return exitStatus;
}

/** Runs a command line and returns its exit status. Only a bug is thrown. */
export async function main(args: readonly string[]): Promise<number> {
  try {
    return await dispatch(args);
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
    // The reader has seen enough, as with `| head`.
    if (error instanceof Deno.errors.BrokenPipe) return 0;
    if (!(error instanceof VolteError)) throw error;
    tell(error.faults, "error");
    return error.kind === "limit" ? 3 : 2;
  } finally {
    write("");
  }
}
