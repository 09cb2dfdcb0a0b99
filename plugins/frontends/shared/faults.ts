import { type Fault, formatFault, VolteError } from "../../kit/mod.ts";

/** A fault as front ends show it. For a limit, it names the flag. */
export function showFault(fault: Fault, severity?: string): string {
  const further = fault.limit && `To go further, raise --max-${fault.limit}.`;
  return formatFault({ ...fault, hint: [further, fault.hint].filter(Boolean).join(" ") }, severity);
}

/** The error, with a place from `find` for each fault that has none. */
export function placed(error: unknown, find: (fault: Fault) => Fault["at"]): unknown {
  if (!(error instanceof VolteError)) return error;
  const faults = error.faults.map((fault) => ({ ...fault, at: fault.at ?? find(fault) }));
  return new VolteError(faults, error.kind);
}
