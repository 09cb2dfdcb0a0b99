/**
 * Copy coalescing: registers get the names that spare the most moves, so a value that is only moved
 * stays in its variable.
 */
import type { Watch } from "../../../kit/mod.ts";
import { assemble, type Block, entryOf, exitOf, type Program } from "../../mod.ts";
import type { RegisterBlock, RegisterProgram } from "../scalar_replacement/mod.ts";
import { allocateRegisters } from "./allocate.ts";
import { FieldNames, preferenceLists } from "./naming.ts";

export { coalesceAcrossJumps } from "./across_jumps.ts";

/** The block with one more move, if its source ends in replacements that have all gone. */
function endingInMove({ steps }: Block, made: RegisterBlock): RegisterBlock {
  const by = steps.at(-1);
  if (by?.kind !== "replace" || made.steps.at(-1)?.kind === "move") return made;
  return { ...made, steps: [...made.steps, { kind: "move", halves: [], by }] };
}

/**
 * Returns `program` itself unless no run takes more steps. With `renamesLast`, outputs get their
 * names at the very end: an earlier move could separate a temporary from the step that uncomputes it.
 */
export function coalesceCopies(
  program: Program,
  scalars: RegisterProgram,
  watch: Watch,
  renamesLast: boolean,
): Program {
  const { inputs, outputs, blocks, at } = program,
    { moved, fields } = scalars,
    plans = [...scalars.blocks];
  // The entry and the exit are passed once each, so only the sum of their steps counts.
  const [entry, exit] = [entryOf(program), exitOf(program)], outer = [...new Set([entry, exit])];
  if (renamesLast) plans[exit] = endingInMove(blocks[exit], plans[exit]!);
  const choices = preferenceLists(program, fields, plans[entry]!, plans[exit]!);
  const counts = choices.map((preferences) => {
    const naming = new FieldNames(program, moved, fields, preferences);
    return outer.reduce(
      (sum, b) => sum + allocateRegisters(blocks[b], plans[b]!, naming).steps.length,
      0,
    );
  });
  const least = Math.min(...counts);
  if (least > outer.reduce((sum, b) => sum + blocks[b].steps.length, 0)) return program;
  const naming = new FieldNames(program, moved, fields, choices[counts.indexOf(least)]);
  const rewritten = blocks.map((block, b) => {
    watch.check(block.at);
    return plans[b] ? allocateRegisters(block, plans[b], naming) : block;
  });
  // Only a pattern that is nested to the limit can come out as two.
  const grew = rewritten.some(({ steps }, b) =>
    steps.length > blocks[b].steps.length && !outer.includes(b)
  );
  if (grew) return program;
  const outside = new Set([...inputs, ...outputs]);
  return assemble(inputs, outputs, naming.all.filter((name) => !outside.has(name)), rewritten, at);
}
