import { type Fault, formatFault, VolteError } from "../../kit/mod.ts";

/** A fault as front ends show it. For a limit, it names the flag. */
export function showFault(fault: Fault, severity?: string): string {
  const further = fault.limit && `To go further, raise --max-${fault.limit}.`;
  return formatFault({ ...fault, hint: [further, fault.hint].filter(Boolean).join(" ") }, severity);
}

/** Deno's three ways to say that it could not get a package. Only their text tells them apart. */
const UNFETCHED =
  /(?:Failed caching npm package|Failed loading \S+ for package|npm package not found in cache:) ['"](.+?)['"](.*(?:\n +\d+: .*)*)/;

/** What to tell the user if the error is that a library could not be fetched. */
export function missingLibrary(error: unknown): VolteError | undefined {
  const [, name, causes] = error instanceof Error && UNFETCHED.exec(error.message) || [];
  if (!name) return undefined;
  const cause = causes.split("\n").at(-1)!.replace(/^[,:]? *(\d+: )?|\.$/g, "");
  return new VolteError({
    message: `this needs the library ${name}, which Deno could not fetch${cause && ` (${cause})`}`,
    hint: "Run the command once with a connection to npm. After that it works offline.",
  });
}
