import { extname } from "node:path";
import { VolteError } from "../../../../core/mod.ts";
import type { Session } from "../session.ts";

const ALIASES: ReadonlyMap<string, string> = new Map([["tex", "tikz"], ["gv", "dot"]]);

/** The format that `--to` names, or else the output file's extension, or else the first. */
export function outputFormat<F extends string>(
  { flags }: Session,
  to: string | undefined,
  formats: readonly F[],
): F {
  const asked = (to ?? extname(flags.output ?? "")).replace(/^\./, "").toLowerCase();
  const format = asked
    ? formats.find((format) => format === (ALIASES.get(asked) ?? asked))
    : formats[0];
  if (format) return format;
  throw new VolteError({
    message: `cannot write the format ${asked}`,
    hint: `Name one with --to: ${formats.join(", ")}.`,
  });
}
