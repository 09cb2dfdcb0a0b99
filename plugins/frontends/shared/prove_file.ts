/** A proof as a file: the configuration, and the cases, one a line. */
import { type Config, type Source, VolteError } from "../../kit/mod.ts";

export interface SavedProof {
  readonly config: Config;
  readonly width?: number;
  readonly cases: readonly string[];
}

export function printProof({ config, width, cases }: SavedProof): string {
  return `${JSON.stringify({ config, width, cases }, null, 2)}\n`;
}

export function parseProof({ name, text }: Source): SavedProof {
  const refusal = (cause: string): VolteError =>
    new VolteError({
      message: `${name} is no saved proof: ${cause}`,
      hint: "volte prove --out FILE saves one.",
    });
  let saved: Partial<SavedProof> | null;
  try {
    saved = JSON.parse(text);
  } catch (error) {
    throw refusal((error as Error).message);
  }
  const { config, width, cases } = saved ?? {};
  if (config && Array.isArray(cases) && cases.every((own) => typeof own === "string")) {
    return { config, width, cases };
  }
  throw refusal('it needs a "config" and a list of texts, "cases"');
}
