/** Ways to make faults, and to deal with errors that hold them. */
import { type Fault, type Limits, type Place, VolteError } from "../../core/mod.ts";
import { counted, grouped } from "./words.ts";

/** The fault for a limit that was reached; `what` starts its sentence. */
export function limitFault(what: string, limit: keyof Limits, value: number): Fault {
  const amount = limit === "file" || limit === "memory"
    ? `${grouped(value)} MB`
    : counted(value, limit === "nesting" ? "level" : limit.slice(0, -1));
  return { message: `${what} the limit of ${amount}`, limit };
}

/** The same as an error, for work that has no other outcome. */
export function limitError(
  what: string,
  limit: keyof Limits,
  value: number,
  at?: Place,
): VolteError {
  return new VolteError({ ...limitFault(what, limit, value), at }, "limit");
}

/** The error with a change to each of its faults. Anything but a `VolteError` stays as it is. */
export function amended(error: unknown, change: (fault: Fault) => Partial<Fault>): unknown {
  if (!(error instanceof VolteError)) return error;
  return new VolteError(error.faults.map((fault) => ({ ...fault, ...change(fault) })), error.kind);
}

/** What `work` gives, or nothing if it meets bad input or a limit. */
export function unlessRefused<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof VolteError)) throw error;
  }
}
