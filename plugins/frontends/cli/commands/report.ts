/** The commands that show the web report. */
import { VolteError } from "../../../kit/mod.ts";
import type { Invocation, ProgramText } from "../../report/mod.ts";
import { modulePaths } from "../../shared/folder.ts";
import { formatOf } from "../../shared/programs.ts";
import type { Definition } from "../command.ts";
import { count, positive, usageError } from "../flags.ts";
import type { Session } from "../session.ts";
import { performAll } from "./experiment.ts";
import { SAMPLE_FLAGS, type SampleFlags } from "./samples.ts";

const PORT = 8000, SECONDS = 20, MEMORY = 512;

/** Loaded late, so that listing the commands needs none of its libraries. */
const web = () => import("../../report/mod.ts");

/** What the page needs to tell how to reproduce it. */
async function invocationOf(
  session: Session,
  { tape = [], input = [] }: SampleFlags = {},
): Promise<Invocation> {
  const { config, format, start, set = [] } = session.flags;
  return {
    flags: [
      ...config ? ["--config", config] : [],
      ...set.flatMap((text) => ["--set", text]),
    ],
    reading: (await web()).readingFlags({ format, start }),
    samples: [
      ...tape.map((text) => `--tape=${text}`),
      ...input.flatMap((path) => ["--input", path]),
    ],
    plugins: modulePaths(session.additions.modules, "."),
    helpers: session.additions.helpers,
  };
}

/** The program that a server shows first, if the configuration names one. */
async function firstProgram(
  { configs, flags, inputs, registry }: Session,
): Promise<ProgramText | undefined> {
  const [name] = configs.flatMap(({ programs = [] }) => programs), { start } = flags;
  const source = name === undefined ? undefined : await inputs.program(name, registry);
  const program = source && { ...source, format: formatOf(source.name, source.format), start };
  const { takesStart } = await web();
  const idle = start !== undefined && !(program && takesStart(program.format, registry))
    ? "start"
    : flags.format !== undefined && !program && "format";
  if (!idle) return program;
  throw usageError(
    "serve",
    program
      ? `--start does not apply to ${name}, which is no ordinary machine`
      : `--${idle} is for the first of the programs in --config, and there is none`,
    "For a machine that you paste, the page has a field.",
  );
}

export const report: Definition<SampleFlags> = {
  operands: "[PROGRAM…]",
  summary: "print the web report as one self-contained HTML file",
  examples: ["report -o inc.html", "report gray --set L-inv.order=keep -o gray.html"],
  flags: SAMPLE_FLAGS,
  writes: ["html"],
  async run(session, names, flags) {
    const { registry, limits } = session, { renderReport } = await web();
    const html = await renderReport(
      await performAll(session, names, flags),
      registry,
      limits,
      await invocationOf(session, flags),
    );
    session.output.emit(() => html);
  },
};

export const serve: Definition<{ port?: number; maxSeconds?: number }> = {
  operands: "",
  summary: "serve the web report on 127.0.0.1, with controls to change it",
  examples: ["serve", "serve --port 0 --config examples/reasons.json"],
  flags: {
    port: { value: "N", help: `the port, or 0 for any free one (${PORT})`, read: count },
    maxSeconds: {
      value: "N",
      help:
        `the time for one page (${SECONDS}); its memory is ${MEMORY} MB unless --max-memory is given`,
      read: positive,
    },
  },
  async run(session, _, { port = PORT, maxSeconds = SECONDS }) {
    const { configs, additions, registry, flags } = session;
    if (port > 65535) {
      throw new VolteError({ message: `there is no port ${port}`, hint: "Ports end at 65535." });
    }
    const program = await firstProgram(session);
    const limits = { ...session.limits, memory: flags.maxMemory ?? MEMORY, progress: undefined };
    const server = await (await web()).serve(port, {
      configs,
      additions,
      program,
      limits,
      seconds: maxSeconds,
      ...await invocationOf(session),
    }, registry).catch((error) => {
      if (
        !(error instanceof Deno.errors.AddrInUse || error instanceof Deno.errors.PermissionDenied)
      ) throw error;
      throw new VolteError({
        message: `cannot listen on port ${port}: it is ${
          error instanceof Deno.errors.AddrInUse ? "in use" : "reserved"
        }`,
        hint: "Choose another with --port, or any with --port 0.",
      });
    });
    const address = `http://127.0.0.1:${server.addr.port}/`;
    session.output.emit(() => `${address}\n`, () => ({ address }));
    await server.finished;
  },
};
