/** Checks what plugins return, so that a mistake is reported under the name of its maker. */
import type { Residual } from "./contracts.ts";
import { type Fault, VolteError } from "./errors.ts";
import type { Language } from "./language.ts";

export function malformed(maker: string, what: string): VolteError {
  return new VolteError({ message: `${maker} returned a malformed ${what}` });
}

/** Returns the program if it is well formed. */
export function vouch(language: Language, program: unknown, maker: string): unknown {
  let faults: Fault[];
  try {
    faults = language.check(program);
  } catch (error) {
    if (error instanceof VolteError && error.kind === "limit") throw error;
    faults = [{ message: "it is no program of this language" }];
  }
  if (faults.length === 0) return program;
  throw new VolteError(
    faults.map((fault) => ({
      ...fault,
      message: `${maker} returned a malformed program: ${fault.message}`,
    })),
  );
}

/** Returns the residual if it has all its parts, and its program is well formed. */
export function vouchResidual(language: Language, residual: Residual, maker: string): Residual {
  const whole = residual?.staticOutput instanceof Map &&
    typeof residual.reachesExit === "boolean" && Array.isArray(residual.notes);
  if (!whole) {
    throw malformed(
      maker,
      "residual: it needs program, staticOutput (a Map), reachesExit and notes",
    );
  }
  vouch(language, residual.program, maker);
  return residual;
}
