import type { Fault, Limits } from "../../core/mod.ts";

/** `count` with its noun: "1 rule", "1,024 rules". */
export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** A whole number with commas. `toLocaleString` would add its locale data to every start. */
export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** The fault for a limit that was reached; `what` starts its sentence. */
export function limitFault(what: string, limit: keyof Limits, value: number): Fault {
  const amount = limit === "file" || limit === "memory"
    ? `${grouped(value)} MB`
    : counted(value, limit === "nesting" ? "level" : limit.slice(0, -1));
  return { message: `${what} the limit of ${amount}`, limit };
}
