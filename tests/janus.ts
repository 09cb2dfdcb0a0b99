/** What the tests of Janus share. */
import { defaultLimits, load, VolteError } from "../mod.ts";

export const janus = (text, options = {}) => load({ name: "test.ja", text }, { options });

export const storeFor = ({ language, program }, text) =>
  language.stores.parse({ name: "test.store", text }, defaultLimits, program).store;

/** A run, with `text` as the command line prints it. */
export function runJanus(subject, input = "", limits = {}) {
  const { language, program } = subject;
  const store = typeof input === "string" ? storeFor(subject, input) : input;
  const run = language.run(program, store, { ...defaultLimits, ...limits });
  return { ...run, text: (run.printed ?? "") + language.stores.print(run.output, {}, program) };
}

/** The same from a text. A program that is refused has the outcome `refused`. */
export async function ending(source, options = {}, limits = {}) {
  try {
    return runJanus(await load(source, { options }), "", limits);
  } catch (error) {
    if (!(error instanceof VolteError)) throw error;
    return { outcome: "refused", fault: error.faults[0], text: "" };
  }
}
