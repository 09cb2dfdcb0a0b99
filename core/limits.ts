import { counted, type Fault, grouped, type Place, VolteError } from "./errors.ts";

/** How much work Volte accepts. Each limit has a command-line flag `--max-…`. */
export interface Limits {
  /** Megabytes in one file. */
  readonly file: number;
  /** Depth of expressions, patterns and values. The length of a list does not count. */
  readonly nesting: number;
  /** Steps in one run or one specialization. */
  readonly steps: number;
  /** Blocks in a residual. */
  readonly blocks: number;
  /** Megabytes of live heap. */
  readonly memory: number;
  /** Called many times a second during long work. It may throw to abandon the work. */
  readonly progress?: (steps: number) => void;
}

/** The limits that hold unless others are given. */
export const defaultLimits: Limits = {
  file: 64,
  nesting: 1000,
  steps: 1e10,
  blocks: 1e6,
  memory: 2048,
};

export const MEGABYTE = 2 ** 20;

/** The fault for a limit that was reached; `what` starts its sentence. */
export function limitFault(what: string, name: keyof Limits, limit: number): Fault {
  const unit = { file: "MB", memory: "MB", nesting: "level" }[name as string] ?? name.slice(0, -1);
  return {
    message: `${what} the limit of ${
      unit === "MB" ? `${grouped(limit)} MB` : counted(limit, unit)
    }`,
    hint: `To go further, raise --max-${name}.`,
  };
}

let lastLook = 0;

/** Long work calls this between slices. It returns a fault once steps or memory are spent. */
export function spent(limits: Limits, steps: number, reserve = 0): Fault | undefined {
  if (steps > limits.steps) return limitFault("stopped at", "steps", limits.steps);
  const now = performance.now();
  if (now - lastLook < 5 && reserve === 0) return;
  lastLook = now;
  limits.progress?.(steps);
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
    hint: "To go further, set DENO_V8_FLAGS=--max-old-space-size=MB and raise --max-memory.",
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

/** The same for work that has no steps, and no outcome but an error. */
export function checkMemory(limits: Limits, at?: Place): void {
  const fault = spent(limits, 0);
  if (fault) throw new VolteError({ ...fault, at }, "limit");
}
