/** What is left of a residual's cost once it is optimized. */
import {
  costOf,
  type Equation,
  type Limits,
  type Optimizer,
  type Setup,
  sizeOf,
} from "../../kit/mod.ts";

/** Optimizing more blocks would take longer than the experiment. */
const MOST_BLOCKS = 5000;

/** For the Futamura residual that stands for `program`, on the sample of the equation's costs. */
export function optimizedCost(
  { futamura, behaviour: { cost } }: Equation,
  program: unknown,
  { R, "L-int": int }: Setup,
  optimizer: Optimizer | undefined,
  limits: Limits,
): { blocks: number; cost: number } | undefined {
  if (!cost || !optimizer || futamura.blocks > MOST_BLOCKS) return undefined;
  const optimized = optimizer.optimize(futamura.program, limits), { input } = cost.sample;
  const run = R.run(optimized, int.encodeInput?.(program, input) ?? input, limits);
  return run.outcome === "halted" ? { blocks: sizeOf(R, optimized), cost: costOf(run) } : undefined;
}
