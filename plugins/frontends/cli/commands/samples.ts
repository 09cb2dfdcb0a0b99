/** Inputs that the user types or names, for the commands that take more than the program's own. */
import { type Limits, type Store, VolteError } from "../../../kit/mod.ts";
import { statOf } from "../../shared/files.ts";
import type { Subject } from "../../shared/programs.ts";
import { type FlagsFor, repeated } from "../flags.ts";
import type { Session } from "../session.ts";
import { tell } from "../terminal.ts";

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
  const input = language.tapes?.input(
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
  for (const path of input) samples.push(await inputs.store(path, subject));
  return samples;
}

/**
 * The store of the same name beside a program whose file cannot hold samples. Such a store is often
 * meant for `specialize`, and gives only some inputs, so one that does not fit is only noted.
 */
export async function samplesBeside(
  { inputs, limits }: Session,
  { name, language, program }: Subject,
): Promise<Store[]> {
  const path = name.replace(/\.\w+$/, ".spec");
  const holdsSamples = language.samples && !language.guessesSamples;
  if (holdsSamples || path === name || !statOf(path)?.isFile) return [];
  try {
    const store = await inputs.store(path, { language, program });
    language.run(program, store, { ...limits, steps: 1 });
    return [store];
  } catch (error) {
    if (!(error instanceof VolteError) || error.kind !== "input") throw error;
    const [{ message }] = error.faults;
    tell([{ message: `${path} is no sample for ${name}: ${message}` }], "note");
    return [];
  }
}
