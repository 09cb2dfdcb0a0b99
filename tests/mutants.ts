/** Random changes to an interpreter: to its static or its dynamic parts, on one side or on both. */
import {
  assertion,
  binary,
  constant,
  eachLeaf,
  invert,
  mapStep,
  parse,
  print,
  unary,
  update,
  variable,
} from "../plugins/arl/mod.ts";
import { defaultLimits, VolteError } from "../mod.ts";

/** Pairs such as "a:b c:d", as a map that goes both ways. */
const pairs = (text) =>
  new Map(
    text.trim().split(/\s+/).map((pair) => pair.split(":")).flatMap(([a, b]) => [[a, b], [b, a]]),
  );

/** For each interpreter: its static names, and which blocks and words are each other's mirror image. */
export const OURS = {
  statics: ["Q", "Start", "Final", "From", "To", "Action", "Rule", "Rules", "Seen"],
  words: pairs("Start:Final From:To LEFT:RIGHT"),
  blocks: pairs(`start:stop pass:passed scan:next rewind:rewind fetch:restore symbol:written
    clear:write shift:shifted put:take_done put_side:take_side_done put_side_done:take_side
    put_done:take put_left:take_left_done put_left_end:take_left_end put_left_cell:take_left_cell
    put_left_done:take_left put_right:take_right_done put_right_end:take_right_end
    put_right_cell:take_right_cell put_right_done:take_right`),
};
export const FIGURE_5 = {
  statics: ["Q", "Start", "Final", "Q1", "Q2", "S1", "S2", "R", "Rules", "RulesRev"],
  words: pairs("Start:Final Q1:Q2 S1:S2 LEFT:RIGHT"),
  blocks: pairs(`init:stop act1:act2 act3:act3 reload:reload symbol:symbol2 symbol1:symbol1
    shft:shft3 shft1:shft2 left:right2 left_1b:right_2b left_1p:right_2p left1:right1
    left_2b:right_1b left_2p:right_1p left2:right`),
};

export const STARTER = {
  statics: ["Program", "Done", "Sign", "What"],
  dynamics: ["x", "y"],
  constants: [null, "add", "sub", "x", "y", 0, 1, 1000],
  words: pairs("add:sub"),
  blocks: pairs(`start:stop loop:loop fetch:next rewind:rewind put_back:put_back by_x:by_x_done
    add_x:sub_x not_x:not_x_done by_y:by_y_done add_y:sub_y by_number:by_number_done
    add_number:sub_number`),
};
export const STARTER_INVERTER = { ...STARTER, statics: ["Program", "Inverse", "What"] };

const DYNAMICS = ["S", "S_left", "S_right"];
export const CONSTANTS = [null, "BLANK", 0, 1, 2, "LEFT", "RIGHT", "RARE"];

/** An expression with each leaf changed. */
const mapLeaves = (e, change) =>
  e.kind === "binary"
    ? binary(e.operator, mapLeaves(e.left, change), mapLeaves(e.right, change))
    : e.kind === "unary"
    ? unary(e.operator, mapLeaves(e.operand, change))
    : change(e);

/** A change to a block. It is given a function that turns what it adds into its mirror image. */
function drawEdit({ statics, dynamics = DYNAMICS, constants = CONSTANTS }, dynamic, below) {
  const pick = (items) => items[below(items.length)];
  const known = () => below(3) ? variable(pick(statics)) : constant(pick(constants));
  const own = () => variable(pick(dynamic ? dynamics : statics));
  const maybeNot = (e) => below(3) ? unary("!", e) : e;
  const plain = maybeNot(binary("=", own(), known()));
  const guard = maybeNot(binary("=", variable(pick(statics)), known()));
  const test = below(2) ? plain : binary("||", guard, plain);
  const flip = update(own(), "^", known()), leaf = below(2) ? own() : known();
  const [place, which, operator] = [below(60), below(60), pick(["&&", "||"])];

  const inserting = (...added) => (block, turn) => ({
    ...block,
    steps: block.steps.toSpliced(
      place % (block.steps.length + 1),
      0,
      ...added.map((step) => mapStep(step, turn)),
    ),
  });
  const inStep = (change) => (block, turn) => {
    const i = place % block.steps.length, [step, next] = block.steps.slice(i);
    return step
      ? {
        ...block,
        steps: block.steps.toSpliced(i, next ? 2 : 1, ...change(step, next ? [next] : [], turn)),
      }
      : block;
  };
  const inTest = (change) => (block, turn) =>
    block.jump?.test
      ? { ...block, jump: { ...block.jump, test: change(block.jump.test, turn) } }
      : block;
  const replaceLeaf = (e, turn) => {
    let count = 0, i = 0;
    eachLeaf(e, () => count++);
    return mapLeaves(e, (old) => i++ === which % count ? turn(leaf) : old);
  };
  return pick([
    inserting(assertion(test)),
    inserting(assertion(test)),
    inserting(flip),
    inserting(flip, flip),
    inStep((_, rest) => rest),
    inStep((step, rest) => [...rest, step]),
    inStep((
      step,
      rest,
      turn,
    ) => [
      step.kind === "update" ? { ...step, value: replaceLeaf(step.value, turn) } : step,
      ...rest,
    ]),
    inTest((e) => e.kind === "binary" ? binary(e.operator, e.right, e.left) : e),
    inTest((e) =>
      e.operator === "&&" || e.operator === "||"
        ? [e.left, e.right][which % 2]
        : unary("!", unary("!", e))
    ),
    inTest((e, turn) => binary(operator, e, turn(test))),
    inTest(replaceLeaf),
  ]);
}

function edited(program, label, edit) {
  return { ...program, blocks: program.blocks.map((b) => b.label === label ? edit(b) : b) };
}

/** The text of a well-formed interpreter that differs from `source`. */
export function mutant(source, shape, { dynamic, bothSides }, below) {
  const original = parse(source, defaultLimits), word = (old) => shape.words.get(old) ?? old;
  const turn = (e) =>
    mapLeaves(
      e,
      (leaf) => leaf.kind === "variable" ? variable(word(leaf.name)) : constant(word(leaf.value)),
    );
  for (;;) {
    const { label } = original.blocks[below(original.blocks.length)];
    const edit = drawEdit(shape, dynamic, below);
    const once = edited(original, label, (block) => edit(block, (e) => e));
    // The same change to the inverse's mirror block is the mirror image of the change.
    const twice = invert(
      edited(invert(once), shape.blocks.get(label), (block) => edit(block, turn)),
    );
    const texts = [original, once, twice].map(print), text = texts[bothSides ? 2 : 1];
    if (new Set(texts.slice(0, bothSides ? 3 : 2)).size < (bothSides ? 3 : 2)) continue;
    try {
      parse({ name: "mutant.rl", text }, defaultLimits);
      return text;
    } catch (error) {
      if (!(error instanceof VolteError)) throw error;
    }
  }
}
