/**
 * Splits each variable whose shape is known into one variable for each part, and follows moves by
 * renaming. What is left of neighbouring replacements becomes one.
 */
import type { Watch } from "../../kit/mod.ts";
import { assemble, type Block, entryOf, exitOf, type Program } from "../mod.ts";
import { allocate } from "./allocate.ts";
import { withConstantsMoved } from "./constants.ts";
import { type Event, follow, movedVariables, type Trace } from "./follow.ts";
import { allowance, deepest } from "./measure.ts";
import { choicesOf, Naming } from "./naming.ts";
import { Part, type Plan, plan } from "./plan.ts";

/** The levels that joining the halves of a replacement may add. */
const JOINING = 24;

/** The parts that need a name, from left to right. */
function usedParts(variables: readonly Part[]): Part[] {
  const used: Part[] = [];
  for (let open = variables.toReversed(), part; (part = open.pop());) {
    if (part.used) used.push(part);
    if (part.halves) open.push(part.halves[1], part.halves[0]);
  }
  return used;
}

/**
 * Whether a block makes a value that need not be stored, moves one as it is, or has moves to join.
 */
function hasDetour({ steps }: Block, { events }: Trace): boolean {
  const isSpared = (event: Event): boolean =>
    event.kind === "make" && !event.shape.stored && event.shape.value !== null;
  return events.some(isSpared) ||
    withConstantsMoved(steps).some((step, i, all) =>
      step.kind === "replace" &&
      (all[i + 1]?.kind === "replace" ||
        (step.left.kind === "binary") === (step.right.kind === "binary"))
    );
}

/** The plan with one more move, if the block ends in replacements that have all gone. */
function endingInMove({ steps }: Block, made: Plan): Plan {
  const by = steps.at(-1);
  if (by?.kind !== "replace" || made.steps.at(-1)?.kind === "move") return made;
  return { ...made, steps: [...made.steps, { kind: "move", halves: [], by }] };
}

/**
 * The blocks and jumps stay as they are, and no run takes more steps. With `renamesLast`, outputs
 * get their names at the very end: an earlier move could part a temporary from what uncomputes it.
 */
export function splitVariables(program: Program, watch: Watch, renamesLast = false): Program {
  const { inputs, outputs, blocks, at } = program, numbers = movedVariables(program);
  const traces = numbers.size > 0 && follow(program, numbers, watch);
  if (!traces || !traces.some((trace, b) => trace && hasDetour(blocks[b], trace))) return program;
  const variables = [...numbers.keys()].map((name) => new Part(name, true));
  const depth = Math.max(deepest(watch.limits) - JOINING, 1), plans: (Plan | undefined)[] = [];
  let spare = allowance(program);
  for (const [b, trace] of traces.entries()) {
    watch.check(blocks[b].at);
    const made = plans[b] = trace && plan(blocks[b], trace, numbers, variables, depth);
    traces[b] = undefined;
    if (blocks[b].jump) made?.end.forEach(([part]) => part.used = true);
    if ((spare -= made?.end.length ?? 0) < 0) return program;
  }

  // The entry and the exit are passed once each, so only the sum of their steps counts.
  const [entry, exit] = [entryOf(program), exitOf(program)], outer = [...new Set([entry, exit])];
  if (renamesLast) plans[exit] = endingInMove(blocks[exit], plans[exit]!);
  const parts = usedParts(variables);
  const choices = choicesOf(program, parts, plans[entry]!, plans[exit]!);
  const counts = choices.map((wishes) => {
    const naming = new Naming(program, numbers, parts, wishes);
    return outer.reduce((sum, b) => sum + allocate(blocks[b], plans[b]!, naming).steps.length, 0);
  });
  const least = Math.min(...counts);
  if (least > outer.reduce((sum, b) => sum + blocks[b].steps.length, 0)) return program;
  const naming = new Naming(program, numbers, parts, choices[counts.indexOf(least)]);
  const rewritten = blocks.map((block, b) => {
    watch.check(block.at);
    return plans[b] ? allocate(block, plans[b], naming) : block;
  });
  // Only a pattern that is nested to the limit can come out as two.
  const grew = rewritten.some(({ steps }, b) =>
    steps.length > blocks[b].steps.length && !outer.includes(b)
  );
  if (grew) return program;
  const outside = new Set([...inputs, ...outputs]);
  return assemble(inputs, outputs, naming.all.filter((name) => !outside.has(name)), rewritten, at);
}
