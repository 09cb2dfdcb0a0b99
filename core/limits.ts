/** How much work Volte accepts. */
export interface Limits {
  /** Megabytes in one file. */
  readonly file: number;
  /** Depth of expressions, patterns and values. The length of a list does not count. */
  readonly nesting: number;
  /** Steps in one run or one specialization. Those that are passed over at once count as fewer. */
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

/** The limits, with no more than so many steps. */
export function capped(limits: Limits, steps: number): Limits {
  return { ...limits, steps: Math.min(limits.steps, steps) };
}
