import { counted, type Fault, VolteError } from "../../../kit/mod.ts";
import type { Definition } from "../command.ts";
import { faultObject } from "../difference.ts";
import { programNamed, type Session } from "../session.ts";
import { tell } from "../terminal.ts";

interface Checked {
  readonly status: number;
  readonly summary: string;
  readonly faults: readonly Fault[];
}

async function examine(session: Session, name: string): Promise<Checked> {
  const { language, languageName, program } = await programNamed(session, name);
  const losses = language.losses?.(program, session.limits),
    warnings = language.warnings?.(program) ?? [];
  const about = [`well-formed ${languageName}`, language.summarize?.(program)].filter(Boolean);
  const reversible = losses ? `; ${losses.length > 0 ? "not " : ""}reversible` : "";
  return {
    status: losses?.length ? 1 : 0,
    summary: about.join(", ") + reversible,
    faults: [...warnings, ...losses ?? []],
  };
}

export const check: Definition = {
  operands: "FILE…",
  summary: "report every fault of programs, machines and stores",
  examples: ["check examples/fibonacci.rl examples/fibonacci.spec", "check examples/adder.tm"],
  async run(session, names) {
    const files: (Checked & { file: string })[] = [];
    for (const file of names) {
      const checked = await examine(session, file).catch((error): Checked => {
        if (!(error instanceof VolteError)) throw error;
        return {
          status: error.kind === "limit" ? 3 : 2,
          summary: counted(error.faults.length, "fault"),
          faults: error.faults,
        };
      });
      tell(checked.faults, checked.status > 1 ? "error" : "note");
      files.push({ file, ...checked });
    }
    const status = Math.max(...files.map((checked) => checked.status));
    if (status > 1 && session.flags.output) return status;
    session.output.emit(
      () => files.map(({ file, summary }) => `${file}: ${summary}\n`).join(""),
      () => ({
        files: files.map(({ file, status, summary, faults }) => ({
          file,
          ok: status === 0,
          summary,
          faults: faults.map(faultObject),
        })),
      }),
    );
    return status;
  },
};
