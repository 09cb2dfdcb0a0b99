/** The commands that show the web report. */
import { VolteError } from "../../../kit/mod.ts";
import { type Invocation, renderReport, serve as startServer } from "../../report/mod.ts";
import { modulePaths } from "../../shared/folder.ts";
import type { Definition } from "../command.ts";
import { count, positive } from "../flags.ts";
import type { Session } from "../session.ts";
import { performAll } from "./experiment.ts";
import { SAMPLE_FLAGS, type SampleFlags } from "./samples.ts";

const PORT = 8000, SECONDS = 20, MEMORY = 512;

/** What the page needs to tell how to reproduce it. */
function invocationOf(
  session: Session,
  { tape = [], input = [] }: SampleFlags = {},
): Invocation {
  const { config, format, start, set = [] } = session.flags;
  return {
    flags: [
      ...config ? ["--config", config] : [],
      ...format ? ["--format", format] : [],
      ...start ? ["--start", start] : [],
      ...set.flatMap((text) => ["--set", text]),
    ],
    samples: [
      ...tape.map((text) => `--tape=${text}`),
      ...input.flatMap((path) => ["--input", path]),
    ],
    plugins: modulePaths(session.additions.modules, "."),
  };
}

export const report: Definition<SampleFlags> = {
  operands: "[PROGRAM…]",
  summary: "print the web report as one self-contained HTML file",
  examples: ["report -o inc.html", "report gray --set L-inv.order=keep -o gray.html"],
  flags: SAMPLE_FLAGS,
  writes: ["html"],
  async run(session, names, flags) {
    const { registry, limits } = session;
    const html = await renderReport(
      await performAll(session, names, flags),
      registry,
      limits,
      invocationOf(session, flags),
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
    const [first] = configs.flatMap(({ programs = [] }) => programs);
    const source = first === undefined ? undefined : await session.inputs.program(first, registry);
    const program = source &&
      { ...source, format: source.format ?? source.name.split(".").at(-1)!.toLowerCase() };
    const limits = { ...session.limits, memory: flags.maxMemory ?? MEMORY, progress: undefined };
    const server = await startServer(port, {
      configs,
      additions,
      program,
      limits,
      seconds: maxSeconds,
      ...invocationOf(session),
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
