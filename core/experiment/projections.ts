import { nameIn, type Setup } from "../config/setup.ts";
import type { Slot } from "../config/slots.ts";
import type { GeneratingExtension, Residual } from "../contracts.ts";
import { checkedProgram, checkedResidual, malformed } from "../guard.ts";
import type { Limits } from "../limits.ts";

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
    return this.#check("L-inv", "L", this.setup["L-inv"].invert(program, this.limits));
  }

  /** The interpreter for this program's shape or, if `backward`, its inverse by R-inv. */
  interpreter(program: unknown, backward: boolean): unknown {
    return this.#compilersFor(program).interpreters[+backward];
  }

  /** spec(int, program) or, if `backward`, spec(int⁻¹, program). */
  specialize(program: unknown, backward: boolean): Residual {
    const { interpreters, extensions } = this.#compilersFor(program);
    const store = this.setup["L-int"].encode(program);
    if (!(store instanceof Map)) {
      throw malformed(nameIn(this.setup, "L-int"), "store: it must be a Map");
    }
    extensions[+backward] ??= this.setup["R-spec"].generate(interpreters[+backward], [
      ...store.keys(),
    ]);
    const residual = extensions[+backward](store, this.limits);
    return this.checked
      ? checkedResidual(this.setup.R, residual, nameIn(this.setup, "R-spec"))
      : residual;
  }

  #compilersFor(program: unknown): Compilers {
    const int = this.setup["L-int"].programFor(program);
    let compilers = this.#compilers.get(int);
    if (!compilers) {
      this.#check("L-int", "R", int);
      const inverse = this.#check("R-inv", "R", this.setup["R-inv"].invert(int));
      compilers = { interpreters: [int, inverse], extensions: [] };
      // An interpreter that makes a new object each time must not fill the memory of a sweep.
      if (this.#compilers.size >= 64) this.#compilers.clear();
      this.#compilers.set(int, compilers);
    }
    return compilers;
  }

  #check(slot: Slot, side: "L" | "R", program: unknown): unknown {
    return this.checked
      ? checkedProgram(this.setup[side], program, nameIn(this.setup, slot))
      : program;
  }
}
