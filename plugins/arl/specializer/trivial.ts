import { checkStore, type GeneratingExtension } from "../../kit/mod.ts";
import { checkValues, constant, entryOf, type Program, replacement, variable } from "../mod.ts";

/** The baseline: the source itself, with steps at its entry that set the static inputs. */
export function generateTrivial(
  program: Program,
  given: readonly string[],
): GeneratingExtension<Program> {
  const entry = entryOf(program), block = program.blocks[entry];
  const inputs = program.inputs.filter((name) => !given.includes(name));
  const temporaries = [
    ...given.filter((name) => !program.outputs.includes(name)),
    ...program.temporaries,
  ];
  return (store) => {
    checkStore(store, program.inputs, given);
    checkValues(store);
    const fixes = program.inputs.filter((name) => store.has(name))
      .map((name) => replacement(variable(name), constant(store.get(name)!), program.at));
    const blocks = program.blocks.with(entry, { ...block, steps: [...fixes, ...block.steps] });
    return {
      program: { ...program, inputs, temporaries, blocks },
      staticOutput: new Map(),
      reachesExit: true,
      notes: [],
    };
  };
}
