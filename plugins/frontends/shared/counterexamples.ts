/** Programs that are evidence against a configuration, as sweeps and proofs show them. */
import {
  type Behaviour,
  type Fault,
  formatCalls,
  formatPlace,
  type Language,
} from "../../kit/mod.ts";

/** The program, made smaller for as long as it `shows` what it showed. */
export function shrunk(
  L: Language,
  program: unknown,
  shows: (smaller: unknown) => unknown,
): unknown {
  for (;;) {
    const smaller = Iterator.from(L.generator?.shrink?.(program) ?? []).find(shows);
    if (smaller === undefined) return program;
    program = smaller;
  }
}

/** The line at which a run failed and the calls that led there, as the end of a sentence. */
export function whereFailed({ at }: Partial<Fault> = {}): string {
  return at ? [`, at ${formatPlace(at)}`, ...formatCalls(at)].join("; ") : "";
}

/** What is amiss with a behaviour, if anything, and the line at which that run failed. */
export function complaint({ status, mismatch, fault }: Behaviour): string | undefined {
  const lead = status === "failed" ? "A run fails" : "The behaviour is wrong";
  return mismatch && `${lead}: ${mismatch}${whereFailed(fault)}`;
}
