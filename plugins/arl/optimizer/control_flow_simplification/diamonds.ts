import { assertion, binary, type Block, evaluable, link, type Program, unary } from "../../mod.ts";
import { identical } from "../expressions.ts";
import { simplifyControlFlow } from "./rebuild.ts";

/**
 * A diamond with empty arms only checks that its `if` and its `fi` agree, so it becomes an
 * assertion. Constant propagation learns more from two arms, so unless `all`, only diamonds whose
 * two tests are the same are changed.
 * Returns the program itself if it has no such diamond.
 */
export function withoutEmptyDiamonds(program: Program, all: boolean): Program {
  const blocks = [...program.blocks];
  let found = false;
  const isEmpty = ({ from, steps, jump }: Block): boolean =>
    !from!.test && steps.length === 0 && jump !== null && !jump.test;
  const after = (arm: number): number =>
    isEmpty(program.blocks[arm]) ? program.blocks[arm].jump!.yes : arm;
  program.blocks.forEach(({ jump }, top) => {
    if (!jump || jump.yes === jump.no || after(jump.yes) !== after(jump.no)) return;
    const bottom = after(jump.yes), lastYes = isEmpty(program.blocks[jump.yes]) ? jump.yes : top;
    const from = program.blocks[bottom].from!, crossed = from.yes !== lastYes;
    const same = !crossed && identical(jump.test!, from.test!);
    if (!same && !all) return;
    const [a, b] = [unary("!", jump.test!), unary("!", from.test!)];
    const test = same ? evaluable(jump.test!) : binary("=", a, crossed ? unary("!", b) : b);
    const steps = [...blocks[top].steps, assertion(test, from.at, from.origin)];
    // The false arm is cut off, and goes in the clean-up.
    blocks[top] = { ...blocks[top], steps, jump: link(null, jump.yes, jump.yes) };
    blocks[bottom] = { ...blocks[bottom], from: link(null, lastYes, lastYes) };
    found = true;
  });
  return found ? simplifyControlFlow({ ...program, blocks }) : program;
}
