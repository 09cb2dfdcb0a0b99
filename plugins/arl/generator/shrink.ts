import { block, type Link, link, mapBlock, type Program } from "../syntax/mod.ts";

/** The program without a block that has one way in and one way out, which are joined. */
function bypassed(program: Program, gone: number, before: number, after: number): Program {
  const led = (l: Link | null, to: number): Link | null =>
    l && link(l.test, l.yes === gone ? to : l.yes, l.no === gone ? to : l.no, l.at);
  const blocks = program.blocks.toSpliced(gone, 1).map(({ label, from, steps, jump, at }) =>
    mapBlock(
      block(label, led(from, before), steps, led(jump, after), at),
      (name) => name,
      (b) => b > gone ? b - 1 : b,
    )
  );
  return { ...program, blocks };
}

/** The programs with one block, one step or one test less. */
export function* smallerPrograms(program: Program): Iterable<Program> {
  for (const [b, source] of program.blocks.entries()) {
    const { from, steps, jump } = source;
    const changed = (change: Partial<typeof source>): Program => ({
      ...program,
      blocks: program.blocks.with(b, { ...source, ...change }),
    });
    if (from && jump && from.yes === from.no && jump.yes === jump.no) {
      yield bypassed(program, b, from.yes, jump.yes);
    }
    for (const i of steps.keys()) yield changed({ steps: steps.toSpliced(i, 1) });
    if (from && jump && [from, jump].every(({ yes, no }) => (yes === b) !== (no === b))) {
      const past = ({ yes, no }: Link): Link => link(null, yes + no - b, yes + no - b);
      yield changed({ from: past(from), jump: past(jump) });
    }
  }
}
