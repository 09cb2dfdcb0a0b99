/** What is known of a list of rules and the stores that hold it, and what an answer adds. */
import { equal, isPair, list, type Sort, unlist, type Value } from "../../kit/mod.ts";
import type { Inequality, OpenQuestion } from "./evaluator.ts";
import {
  idOf,
  instance,
  isBackwards,
  isStretch,
  isUnknown,
  isUnknownRule,
  rewrite,
  type Unknown,
  unknownName,
  unknownRule,
  unknownStretch,
  viewOf,
} from "./unknown.ts";

/**
 * A _view_ is one way to write the list of rules, with a store of its own. This one, the _shape_,
 * says what is known of the list itself. In it a rule is `(kind name …)`, with its kind's index.
 */
export const SHAPE = 0;
/** The views of a program's inverse and of the program. int is given p⁻¹, and int⁻¹ is given p. */
export const LEFT = 1, RIGHT = 2;
/** In this view an unknown stands only for rules that both of those write alike. It has no store. */
export const ALIKE = 3;

/** A symbolic state. It stands for each filling of its unknowns that keeps its inequalities. */
export interface World {
  /** One for each view. That of `SHAPE` is the list, and then any names that go with it. */
  readonly stores: readonly (readonly Value[])[];
  readonly unequal: readonly Inequality[];
  /** No unknown has this id or a greater one. */
  readonly fresh: number;
}

/** A kind of rule, as each view writes it. */
export interface RuleForms {
  /** How many names a rule has. */
  readonly names: number;
  readonly sorts?: readonly Sort[];
  /** Each pair says that one of the rule's names is not one of the program's ends, by index. */
  readonly apart: readonly (readonly [own: number, other: number])[];
  /** What else is known of its names, which are written as in `forms`. */
  readonly unequal?: readonly Inequality[];
  /** For `LEFT` and `RIGHT`, the rule as a value that holds the unknown names 0, 1, …, and is not nil. */
  readonly forms: readonly Value[];
}

/** Whether each rule of a kind is its own inverse. */
export function isAlike({ forms }: RuleForms): boolean {
  return equal(forms[0], forms[1]);
}

/** Fresh names for a rule of a kind, with ids from `first` on. */
export function namesFor(
  { names, sorts }: Pick<RuleForms, "names" | "sorts">,
  first: number,
): Unknown[] {
  return Array.from({ length: names }, (_, i) => unknownName(first + i, sorts?.[i]));
}

/** What a kind tells of these names. */
export function unequalIn({ unequal = [] }: RuleForms, names: readonly Value[]): Inequality[] {
  return unequal.map(([a, b]) => [instance(a, names), instance(b, names)]);
}

/** A rule of the shape as a view writes it. */
export function formOf(rule: Value, view: number, kinds: readonly RuleForms[]): Value {
  if (view === SHAPE) return rule;
  if (isUnknownRule(rule)) return unknownRule(idOf(rule), view);
  const [kind, ...names] = unlist(rule).items;
  return instance(kinds[kind as number].forms[view === LEFT ? 0 : 1], names);
}

/** The world with `change` applied to each part of each store. It takes `ids` fresh ids. */
export function rewritten(world: World, ids: number, change: (part: Value) => Value): World {
  const stores = world.stores.map((values) =>
    values.map((v) => v === null ? v : rewrite(v, change))
  );
  return { stores, unequal: world.unequal, fresh: world.fresh + ids };
}

function splitNames(world: World, name: Unknown, other: Value): World[] {
  const change = (part: Value): Value => part === name ? other : part;
  const unequal = world.unequal.map(([a, b]): Inequality => [change(a), change(b)]);
  return [
    { ...world, unequal: [...world.unequal, [name, other]] },
    { ...rewritten(world, 0, change), unequal: unequal.filter((pair) => pair.some(isUnknown)) },
  ];
}

function splitStretch(world: World, stretch: Unknown): World[] {
  const id = idOf(stretch);
  return [false, true].map((more) =>
    rewritten(world, 1, (part) => {
      if (!isPair(part) || idOf(part.hd) !== id) return part;
      const rule = unknownRule(world.fresh, viewOf(part.hd as Unknown));
      if (!more) return list([rule], part.tl);
      // The rest keeps the stretch's id. The rule is first only where it lies the same way round.
      const first = isBackwards(part.hd) === isBackwards(stretch);
      return list(first ? [rule, part.hd] : [part.hd, rule], part.tl);
    })
  );
}

function splitRule(world: World, unknown: Unknown, kinds: readonly RuleForms[]): World[] {
  const id = idOf(unknown), [, ...others] = world.stores[SHAPE];
  return kinds.flatMap((kind, index) => {
    if (viewOf(unknown) === ALIKE && !isAlike(kind)) return [];
    const names = namesFor(kind, world.fresh), rule = list([index, ...names]), forms: Value[] = [];
    const written = (view: number): Value => forms[view] ??= formOf(rule, view, kinds);
    return {
      ...rewritten(
        world,
        names.length,
        (part) => idOf(part) === id ? written(viewOf(part as Unknown)) : part,
      ),
      unequal: [
        ...world.unequal,
        ...kind.apart.map(([i, j]): Inequality => [names[i], others[j]]),
        ...unequalIn(kind, names),
      ],
    };
  });
}

/** One world for each answer. Together they stand for all that this one does. */
export function split(world: World, question: OpenQuestion, kinds: readonly RuleForms[]): World[] {
  if (question.kind === "names") return splitNames(world, question.unknown, question.other);
  if (question.kind === "stretch") return splitStretch(world, question.unknown);
  return splitRule(world, question.unknown, kinds);
}

/** The shape's list as a view writes it, from its end if `backwards`. */
export function listOf(
  world: World,
  view: number,
  backwards: boolean,
  kinds: readonly RuleForms[],
): Value {
  const items = unlist(world.stores[SHAPE][0]).items.map((item) =>
    isStretch(item)
      ? unknownStretch(idOf(item), view, isBackwards(item) !== backwards)
      : formOf(item, view, kinds)
  );
  return list(backwards ? items.reverse() : items);
}
