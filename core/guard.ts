/** Reports a plugin's mistakes, whether thrown or returned, under the plugin's name. */
import type { Residual } from "./contracts.ts";
import { type Fault, VolteError } from "./errors.ts";
import type { Language } from "./language.ts";

/** Turns what a plugin threw into an error that names the plugin, unless it is a limit of V8's. */
export function pluginError(name: string, error: unknown): VolteError {
  if (error instanceof VolteError) return error;
  const { message, stack = "" } = error instanceof Error ? error : { message: `${error}` };
  const limit = /call stack size|Stack overflow/.test(message)
    ? "the input is nested more deeply than V8's stack allows"
    : /^Invalid (string|array) length|maximum size exceeded/.test(message) &&
      "a text or a list has grown longer than V8 can hold";
  if (limit) return new VolteError({ message: limit }, "limit");
  const frame = /^\s+(at .*)/m.exec(stack)?.[1];
  const hint = frame && `It threw ${frame}.`;
  return new VolteError({ message: `the plugin ${name} failed: ${message}`, hint });
}

type Method = (...args: unknown[]) => unknown;

function* guardedItems(name: string, items: Iterable<unknown>): Generator<unknown> {
  try {
    yield* items;
  } catch (error) {
    throw pluginError(name, error);
  }
}

/** Functions, promises and iterators run more of the plugin's code later. */
function guardedResult(name: string, result: unknown): unknown {
  if (typeof result === "function") return guardedMethod(name, result as Method);
  if (result instanceof Iterator) return guardedItems(name, Iterator.from(result));
  if (!(result instanceof Promise)) return result;
  return result.catch((error) => Promise.reject(pluginError(name, error)));
}

function guardedMethod(name: string, method: Method, owner?: object): Method {
  return (...args) => {
    try {
      return guardedResult(name, method.apply(owner, args));
    } catch (error) {
      throw pluginError(name, error);
    }
  };
}

/** The members of a contract that have methods of their own, or that return such a thing. */
const PARTS = ["generator", "stores", "tapes", "inversion"],
  MAKERS = ["space", "family", "annotate"];

/** A copy whose methods throw only `pluginError`s. */
export function guarded<T extends object>(name: string, made: T): T {
  const guard = (key: string, member: unknown): unknown => {
    if (typeof member !== "function") {
      return member && PARTS.includes(key) ? guarded(name, member) : member;
    }
    const method = guardedMethod(name, member as Method, made);
    if (!MAKERS.includes(key)) return method;
    return (...args: unknown[]) => guarded(name, method(...args) as object);
  };
  const copy: Record<string, unknown> = {};
  for (let own = made; own && own !== Object.prototype; own = Object.getPrototypeOf(own)) {
    for (const key of Object.getOwnPropertyNames(own)) {
      copy[key] = guard(key, Reflect.get(made, key));
    }
  }
  return copy as T;
}

/** The error for something that a plugin returned. */
export function malformed(maker: string, what: string): VolteError {
  return new VolteError({ message: `${maker} returned a malformed ${what}` });
}

/** Returns the program if it is well formed. */
export function checkedProgram<P>(language: Language<P>, program: P, maker: string): P {
  let faults: Fault[];
  try {
    faults = language.check(program);
  } catch (error) {
    if (error instanceof VolteError && error.kind === "limit") throw error;
    faults = [{ message: "it is no program of this language" }];
  }
  if (faults.length === 0) return program;
  const lead = `${maker} returned a malformed program: `;
  throw new VolteError(faults.map((fault) => ({ ...fault, message: lead + fault.message })));
}

/** Returns the residual if it has all its parts, and its program is well formed. */
export function checkedResidual(language: Language, residual: Residual, maker: string): Residual {
  const { staticOutput, reachesExit, notes } = residual ?? {};
  if (!(staticOutput instanceof Map && typeof reachesExit === "boolean" && Array.isArray(notes))) {
    throw malformed(maker, "residual: it needs program, staticOutput (a Map), reachesExit, notes");
  }
  checkedProgram(language, residual.program, maker);
  return residual;
}
