import {
  counted,
  type Fault,
  formatPlace,
  parseStore,
  readProgram,
  VolteError,
} from "../../../../core/mod.ts";
import type { Definition } from "../command.ts";
import type { Session } from "../session.ts";
import { tell } from "../terminal.ts";

interface Finding {
  readonly status: number;
  readonly summary: string;
  readonly faults: readonly Fault[];
}

async function examine(session: Session, name: string): Promise<Finding> {
  const source = await session.programSource(name), { registry, limits } = session;
  if (/(^|\.)spec$/i.test(source.format ?? name)) {
    // Machines and plain stores share this format.
    const store = parseStore(source, limits);
    if (["Start", "Final", "End", "Rules"].filter((key) => store.has(key)).length < 2) {
      return { status: 0, summary: `a store of ${counted(store.size, "variable")}`, faults: [] };
    }
  }
  const { language, languageName, program } = await readProgram(source, registry, {
    format: source.format,
    limits,
  });
  const summary = [`well-formed ${languageName}`, language.summarize?.(program)].filter(Boolean)
    .join(", ");
  if (!language.reversal) return { status: 0, summary, faults: [] };
  const faults = language.reversal.losses(program);
  return {
    status: faults.length > 0 ? 1 : 0,
    summary: `${summary}; ${faults.length > 0 ? "not " : ""}reversible`,
    faults,
  };
}

export const check: Definition = {
  operands: "FILE…",
  summary: "report every fault of programs, machines and stores",
  examples: ["check examples/fibonacci.rl examples/fibonacci.spec", "check examples/adder.tm"],
  async run(session, names) {
    const files: (Finding & { file: string })[] = [];
    for (const file of names) {
      const finding = await examine(session, file).catch((error): Finding => {
        if (!(error instanceof VolteError)) throw error;
        return {
          status: error.kind === "limit" ? 3 : 2,
          summary: counted(error.faults.length, "fault"),
          faults: error.faults,
        };
      });
      tell(finding.faults, finding.status > 1 ? "error" : "note");
      files.push({ file, ...finding });
    }
    const status = Math.max(...files.map((finding) => finding.status));
    if (status > 1 && session.flags.output) return status;
    session.emit(() => files.map(({ file, summary }) => `${file}: ${summary}\n`).join(""), () => ({
      files: files.map(({ file, status, summary, faults }) => ({
        file,
        ok: status === 0,
        summary,
        faults: faults.map(({ message, at }) => ({ message, source: at && formatPlace(at) })),
      })),
    }));
    return status;
  },
};
