import { defaultLimits, grouped, type Limits } from "../../kit/mod.ts";
import { servedBy } from "../shared/lowering.ts";
import { readProgram, type Subject } from "../shared/programs.ts";
import type { Translation } from "../shared/translation.ts";
import type { Configured } from "./configuration.ts";
import type { Flags } from "./flags.ts";
import type { Inputs } from "./inputs.ts";
import type { Output } from "./output.ts";
import { status } from "./terminal.ts";

/** One command's surroundings: its limits, its configuration, and its ways in and out. */
export interface Session extends Configured {
  readonly flags: Flags;
  readonly limits: Limits;
  readonly inputs: Inputs;
  readonly output: Output;
}

export function limitsOf(flags: Flags): Limits {
  let shown = performance.now() + 700;
  return {
    steps: flags.maxSteps ?? defaultLimits.steps,
    blocks: flags.maxBlocks ?? defaultLimits.blocks,
    nesting: flags.maxNesting ?? defaultLimits.nesting,
    file: flags.maxFile ?? defaultLimits.file,
    memory: flags.maxMemory ?? defaultLimits.memory,
    progress(steps) {
      if (performance.now() < shown) return;
      shown = performance.now() + 200;
      status(
        `working for ${Math.round(performance.now() / 1000)} s${
          steps > 0 ? `, at step ${grouped(steps)}` : ""
        }`,
      );
    },
  };
}

/** The program that an operand names. The result may replace its file only if it is `rewritable`. */
export async function programNamed(
  { flags: { start, procedure, bits, prime }, inputs, registry, configs, limits }: Session,
  name: string,
  rewritable = false,
): Promise<Subject> {
  const { format, ...source } = await inputs.program(name, registry, rewritable);
  const given = Object.entries({ start, procedure, bits, prime });
  const options = Object.fromEntries(given.filter(([, value]) => value !== undefined));
  return readProgram(source, registry, { format, limits, configs, options });
}

/** The same, lowered unless its own language has a plugin of this kind. */
export async function programFor(
  kind: Parameters<typeof servedBy>[0],
  session: Session,
  name: string,
  rewritable = false,
): Promise<[written: Subject, served: Translation]> {
  const written = await programNamed(session, name, rewritable);
  return [written, await servedBy(kind, written, session.registry, session.limits)];
}
