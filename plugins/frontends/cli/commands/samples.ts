/** Inputs that the user types or names, for the commands that take more than the program's own. */
import { type Limits, type Store, tapesOf, VolteError } from "../../../kit/mod.ts";
import type { Subject } from "../../shared/programs.ts";
import { type FlagsFor, repeated } from "../flags.ts";
import type { Session } from "../session.ts";

export interface SampleFlags {
  tape?: string[];
  input?: string[];
}

export const SAMPLE_FLAGS: FlagsFor<SampleFlags> = {
  tape: {
    value: "SYMBOLS",
    help: "one more sample; for a machine with k tapes, each k of these are one",
    read: repeated,
  },
  input: { value: "STORE", help: "one more sample, from a store file", read: repeated },
};

/** The input for tapes as typed, one text a tape. */
export function typedInput(
  { language, name, program }: Subject,
  texts: readonly string[],
  limits?: Limits,
): Store {
  const input = tapesOf(language)?.input(
    program,
    texts.map((text) => ({ name: "--tape", text })),
    limits,
  );
  if (input) return input;
  throw new VolteError({ message: `${name} has no tape`, hint: "Give its input as a store file." });
}

export async function samplesOf(
  { inputs }: Session,
  subject: Subject,
  { tape = [], input = [] }: SampleFlags,
): Promise<Store[]> {
  const samples: Store[] = [], width = tape.length > 0 ? typedInput(subject, [""]).size : 1;
  for (let i = 0; i < tape.length; i += width) {
    samples.push(typedInput(subject, tape.slice(i, i + width)));
  }
  for (const path of input) samples.push(await inputs.store(path));
  return samples;
}
