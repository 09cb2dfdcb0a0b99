import { VolteError } from "./errors.ts";

/** Turns what a plugin threw into an error that names the plugin. */
export function blame(name: string, error: unknown): VolteError {
  if (error instanceof VolteError) return error;
  if (
    error instanceof RangeError && /call stack|Invalid (string|array) length/.test(error.message)
  ) {
    const message = /stack/.test(error.message)
      ? "an expression is nested more deeply than V8's stack allows, whatever --max-nesting says"
      : "the result is too large to print: V8 holds a text of at most 512 MB";
    return new VolteError({ message }, "limit");
  }
  const frame = error instanceof Error ? /^\s+(at .*)/m.exec(error.stack ?? "")?.[1] : undefined;
  return new VolteError({
    message: `the plugin ${name} failed: ${error instanceof Error ? error.message : error}`,
    hint: frame && `It threw ${frame}.`,
  });
}

/** The occupant with every method, and every function that one returns, under `blame`. */
export function blamed<T extends object>(name: string, occupant: T): T {
  type Method = (...args: unknown[]) => unknown;
  const guard = (method: Method): Method => (...args) => {
    try {
      const result = method.apply(occupant, args);
      return typeof result === "function" ? guard(result as Method) : result;
    } catch (error) {
      throw blame(name, error);
    }
  };
  const guarded: Record<string, unknown> = {};
  for (let own = occupant; own && own !== Object.prototype; own = Object.getPrototypeOf(own)) {
    for (const key of Object.getOwnPropertyNames(own)) {
      const member: unknown = Reflect.get(occupant, key);
      guarded[key] = typeof member === "function" ? guard(member as Method) : member;
    }
  }
  return guarded as T;
}
