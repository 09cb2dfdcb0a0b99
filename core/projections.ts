import type { GeneratingExtension, Residual } from "./contracts.ts";
import { type Fault, VolteError } from "./errors.ts";
import type { Language } from "./language.ts";
import type { Limits } from "./limits.ts";
import type { Setup } from "./setup.ts";

interface Compilers {
  readonly interpreters: readonly [int: unknown, inverse: unknown];
  readonly extensions: GeneratingExtension[];
}

/** The two paths of the paper's Figure 1. Compilers are generated once for each interpreter. */
export class Projections {
  readonly #compilers = new Map<unknown, Compilers>();

  /** With `checked`, each program that a plugin returns is checked before it is used. */
  constructor(readonly setup: Setup, readonly limits: Limits, public checked: boolean = true) {}

  /** p⁻¹, by L-inv. */
  invert(program: unknown): unknown {
    return this.#vouch("L-inv", "L", this.setup["L-inv"].invert(program));
  }

  /** The interpreter for this program's shape or, if `backward`, its inverse by R-inv. */
  interpreter(program: unknown, backward: boolean): unknown {
    return this.#compilersFor(program).interpreters[+backward];
  }

  /** spec(int, program) or, if `backward`, spec(int⁻¹, program). */
  specialize(program: unknown, backward: boolean): Residual {
    const { interpreters, extensions } = this.#compilersFor(program);
    const store = this.setup["L-int"].encode(program);
    extensions[+backward] ??= this.setup["R-spec"].generate(interpreters[+backward], [
      ...store.keys(),
    ]);
    const residual = extensions[+backward](store, this.limits);
    this.#vouch("R-spec", "R", residual?.program);
    return residual;
  }

  #compilersFor(program: unknown): Compilers {
    const int = this.setup["L-int"].programFor(program);
    let compilers = this.#compilers.get(int);
    if (!compilers) {
      this.#vouch("L-int", "R", int);
      const inverse = this.#vouch("R-inv", "R", this.setup["R-inv"].invert(int));
      compilers = { interpreters: [int, inverse], extensions: [] };
      // An interpreter that makes a new object each time must not fill the memory of a sweep.
      if (this.#compilers.size >= 64) this.#compilers.clear();
      this.#compilers.set(int, compilers);
    }
    return compilers;
  }

  #vouch(slot: keyof Setup["config"], side: "L" | "R", program: unknown): unknown {
    return this.checked
      ? vouch(this.setup[side], program, `${slot} ${this.setup.config[slot].use}`)
      : program;
  }
}

/** Returns what a plugin made if it is a well-formed program, and otherwise names its `maker`. */
export function vouch(language: Language, program: unknown, maker: string): unknown {
  let faults: Fault[];
  try {
    faults = language.check(program);
  } catch {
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
