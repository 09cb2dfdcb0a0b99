/**
 * Removes the moves that only hand values to the variables in which the next block expects them.
 * Replacements cut a program into regions, and in each region the variables may exchange names.
 * Along a spanning tree of the regions, the names can follow the values, so those moves go. Every
 * other replacement takes on what renaming is left, which costs no step.
 */
import type { Watch } from "../../../kit/mod.ts";
import {
  assemble,
  ends,
  entryOf,
  exitOf,
  halves,
  mapBlock,
  NIL,
  type Pattern,
  type Program,
  renamed,
  replacement,
  reversePostorder,
  type Step,
  variable,
  variablesOf,
} from "../../mod.ts";
import { Budget, checkLimits } from "../bounds.ts";
import { replaceScalars } from "../scalar_replacement/mod.ts";
import { VariableMap } from "../variable_map.ts";
import { type Half, paired } from "./allocate.ts";
import { DisjointSets } from "./disjoint_sets.ts";
import { innermostLoops } from "./loops.ts";

type Replacement = Step & { kind: "replace" };

/** The new name of each variable in a region. */
type Renaming = VariableMap<string>;

/** Where a move takes the value of each variable. */
type Permutation = readonly (readonly [from: string, to: string])[];

/** The last replacement of a block, and the regions that it lies between. */
interface Border {
  readonly block: number;
  readonly before: number;
  readonly after: number;
  /** Only a move has one. */
  readonly permutation?: Permutation;
}

function isReplacement(step: Step): step is Replacement {
  return step.kind === "replace";
}

/** The blocks whose last replacement only moves values, into variables that are sure to be nil. */
function blocksWithMoves(program: Program, watch: Watch): Set<number> {
  const candidates = program.blocks.flatMap(({ steps, jump }, b) => {
    // In the exit block, scalar replacement leaves some checks for nil to the exit itself.
    const step = jump && steps.findLast(isReplacement);
    return step && halves(step.left, step.right).flat().every(({ kind }) => kind === "variable")
      ? [b]
      : [];
  });
  const plans = candidates.length > 0 ? replaceScalars(program, watch)?.blocks : undefined;
  return new Set(candidates.filter((b) => plans?.[b]?.steps.every(({ kind }) => kind !== "move")));
}

/**
 * The blocks that have no replacement, but can afford one since they have fewer steps than in the
 * source. The entry and the exit share what they have saved, as only one of them can need a move.
 */
function blocksWithRoom(program: Program, source: Program): number[] {
  const { blocks } = program, outer = [entryOf(program), exitOf(program)];
  const saved = (b: number): number => source.blocks[b].steps.length - blocks[b].steps.length;
  return [...blocks.keys()].filter((b) =>
    !blocks[b].steps.some(isReplacement) &&
    (outer.includes(b) ? saved(outer[0]) + saved(outer[1]) : saved(b)) > 0
  );
}

/** The nil that a move overwrites is taken to go where the move leaves one. */
function permutationOf({ left, right }: Replacement): Permutation {
  const receivers = variablesOf(left), receiving = new Set(receivers);
  const targets = new Map(variablesOf(right).map((name, i) => [name, receivers[i]]));
  const emptied = [...targets.keys()].filter((name) => !receiving.has(name));
  for (const first of emptied) {
    let last = first;
    while (targets.has(last)) last = targets.get(last)!;
    targets.set(last, first);
  }
  return [...targets];
}

/** The names on one side of a permutation that leave each value in its variable. */
function across(names: Renaming, permutation: Permutation, forward: boolean): Renaming {
  const other = names.copy();
  for (const [from, to] of permutation) {
    other.set(forward ? to : from, names.get(forward ? from : to));
  }
  return other;
}

/** Numbers the regions. Block b starts at the point 2b and ends at 2b + 1. */
function regionsOf(program: Program, cut: ReadonlySet<number>): DisjointSets {
  const regions = new DisjointSets(2 * program.blocks.length);
  program.blocks.forEach(({ jump }, b) => {
    if (!cut.has(b)) regions.unite(2 * b, 2 * b + 1);
    for (const to of ends(jump)) regions.unite(2 * b + 1, 2 * to);
  });
  // Inputs and outputs keep their names, so the exit is in the region of the entry.
  regions.unite(2 * exitOf(program) + 1, 2 * entryOf(program));
  return regions;
}

/** A spanning tree that takes moves first: those in inner loops, and among them the small ones. */
function spanningTree(borders: readonly Border[], loops: Int32Array): Border[] {
  const joined = new DisjointSets(2 * loops.length);
  const size = ({ permutation }: Border): number => permutation!.length;
  const moves = borders.filter(({ permutation }) => permutation)
    .sort((a, b) => loops[b.block] - loops[a.block] || size(a) - size(b));
  return [...moves, ...borders].filter(({ before, after }) => joined.unite(before, after));
}

/** The names in each region, if those in the `root` stay as they are. */
function renamings(tree: readonly Border[], root: number): Map<number, Renaming> {
  const numbers = new Map<string, number>(), around = new Map<number, Border[]>();
  for (const border of tree) {
    for (const [name] of border.permutation ?? []) numbers.getOrInsert(name, numbers.size);
    for (const region of [border.before, border.after]) around.getOrInsert(region, []).push(border);
  }
  const own = new VariableMap<string>(numbers), all = new Map([[root, own]]);
  for (const name of numbers.keys()) own.set(name, name);
  for (const [region, names] of all) {
    for (const { before, after, permutation = [] } of around.get(region)!) {
      const forward = region === before;
      all.getOrInsertComputed(forward ? after : before, () => across(names, permutation, forward));
    }
  }
  return all;
}

function renamer(names: Renaming): (name: string) => string {
  return (name) => names.get(name) ?? name;
}

/** A replacement that also takes each other variable from its name before to its name after. */
function handingOver(step: Replacement, before: Renaming, after: Renaming, budget: Budget): Step {
  const left = renamed(step.left, renamer(after)), right = renamed(step.right, renamer(before));
  const receivers = new Set(variablesOf(left)), givers = new Set(variablesOf(right));
  const all: Half[] = [[left, right]];
  before.eachDifference(after, (from, to) => {
    budget.left--;
    // A variable that only receives must be nil.
    if (!givers.has(from!)) all.push([receivers.has(to!) ? NIL : variable(to!), variable(from!)]);
  });
  const side = (i: number): Pattern => paired(all.map((half) => half[i]));
  return replacement(side(0), side(1), step.at, step.origin);
}

/**
 * Returns the program itself if no move can go. Otherwise the replacements that are left may move
 * nil about, or a value to where it is, and it takes a scalar replacement to tidy them. No run gets
 * dearer than in the `source`, which has the same blocks as the program.
 */
export function coalesceAcrossJumps(program: Program, source: Program, watch: Watch): Program {
  const { inputs, outputs, temporaries, at } = program, moves = blocksWithMoves(program, watch);
  if (moves.size === 0) return program;
  // A block with room gets a move of nothing, so that one from a loop can go there.
  const blocks = [...program.blocks], roomy = new Set(blocksWithRoom(program, source));
  for (const b of roomy) {
    blocks[b] = { ...blocks[b], steps: [...blocks[b].steps, replacement(NIL, NIL, blocks[b].at)] };
  }
  const order = reversePostorder(program);
  const cut = new Set(order.filter((b) => blocks[b].steps.some(isReplacement)));
  const regions = regionsOf(program, cut);
  const borders = [...cut].map((b): Border => {
    const step = blocks[b].steps.findLast(isReplacement)!;
    const permutation = moves.has(b) || roomy.has(b) ? permutationOf(step) : undefined;
    return { block: b, before: regions.find(2 * b), after: regions.find(2 * b + 1), permutation };
  });
  const tree = spanningTree(borders, innermostLoops(program, order));
  const gone = new Set(tree.flatMap(({ block, permutation }) => permutation ? [block] : []));
  if (gone.isDisjointFrom(moves)) return program;

  const names = renamings(tree, regions.find(2 * order[0])), budget = new Budget(program, watch);
  for (const [b, old] of blocks.entries()) {
    if (budget.left < 0) return program;
    checkLimits(program, b, watch);
    const [before, after] = [2 * b, 2 * b + 1].map((point) => names.get(regions.find(point))!);
    const [start, end] = [before, after].map((own) => mapBlock(old, renamer(own), (to) => to));
    blocks[b] = start;
    if (!cut.has(b)) continue;
    const i = old.steps.findLastIndex(isReplacement), step = old.steps[i] as Replacement;
    const middle = gone.has(b) ? [] : [handingOver(step, before, after, budget)];
    const steps = [...start.steps.slice(0, i), ...middle, ...end.steps.slice(i + 1)];
    blocks[b] = { ...start, steps, jump: end.jump };
  }
  return assemble(inputs, outputs, temporaries, blocks, at);
}
