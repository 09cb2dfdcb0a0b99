import type { Fault, Limits } from "../../core/mod.ts";
import { limitFault } from "./faults.ts";
import { grouped } from "./words.ts";

export const MEGABYTE = 2 ** 20;

/** The fault, if what is live and `reserve` more bytes pass the limit. */
export function memoryFault(limits: Limits, reserve: number): Fault | undefined {
  if (!overMemory(limits, reserve, 1)) return;
  collectGarbage();
  // With less to spare, collecting would soon be all that happens.
  return overMemory(limits, reserve, 0.9);
}

function overMemory(limits: Limits, reserve: number, share: number): Fault | undefined {
  const { heapUsed, external } = Deno.memoryUsage();
  if (heapUsed + external + reserve > share * limits.memory * MEGABYTE) {
    return limitFault("stopped at", "memory", limits.memory);
  }
  if (heapUsed < 100 * MEGABYTE) return;
  // V8 ends the process when its heap is full, so stop well before that.
  const ceiling = process.getBuiltinModule("node:v8").getHeapStatistics().heap_size_limit;
  if (heapUsed < share * 0.7 * ceiling) return;
  return {
    message: `stopped near V8's memory limit of ${grouped(Math.round(ceiling / MEGABYTE))} MB`,
    hint: "DENO_V8_FLAGS=--max-old-space-size=MB raises that.",
    limit: "memory",
  };
}

/** Garbage must not count against the limit, nor V8's cache of all the code that was ever generated. */
function collectGarbage(): void {
  process.getBuiltinModule("node:v8").setFlagsFromString("--expose-gc");
  process.getBuiltinModule("node:vm").runInNewContext("gc")({
    type: "major",
    execution: "sync",
    flavor: "last-resort",
  });
}
