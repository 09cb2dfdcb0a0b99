/**
 * Forgets what no store is working on, so that finitely many worlds serve for lists of any length.
 * Each change puts a fresh unknown for something that it could stand for, so nothing is left out.
 */
import { equal, isPair, list, type Pair, unlist, type Value } from "../../kit/mod.ts";
import {
  contains,
  idOf,
  isBackwards,
  isUnknown,
  isUnknownName,
  isUnknownRule,
  type Unknown,
  unknownRule,
  unknownStretch,
  viewOf,
} from "./unknown.ts";
import {
  ALIKE,
  formOf,
  isAlike,
  LEFT,
  rewritten,
  RIGHT,
  type RuleForms,
  SHAPE,
  type World,
} from "./world.ts";

function occurs({ stores }: World, test: (part: Value) => boolean): boolean {
  return stores.some((values) => values.some((value) => value !== null && contains(value, test)));
}

/** The value with `unknowns[i]` for each `forms[i]`. One form may hold another, so the outer goes first. */
function hidden(value: Value, forms: readonly Value[], unknowns: readonly Unknown[]): Value {
  for (let i = 0; i < forms.length; i++) if (equal(value, forms[i])) return unknowns[i];
  if (!isPair(value)) return value;
  const hd = hidden(value.hd, forms, unknowns), tl = hidden(value.tl, forms, unknowns);
  return hd === value.hd && tl === value.tl ? value : { hd, tl };
}

/** Forgets a rule's kind and names, if every store has put it back into a list. */
function forgetRule(world: World, rule: Pair, kinds: readonly RuleForms[], mixed: boolean): World {
  // In the shape, the end of another rule may look like this one, so only whole items are compared.
  const items = itemsOf(world).map((item) =>
    equal(item, rule) ? unknownRule(world.fresh, SHAPE) : item
  );
  const stores = [world.stores[SHAPE].with(0, list(items))];
  for (const [view, values] of world.stores.entries()) {
    if (view === SHAPE) continue;
    const views = !mixed ? [view] : isAlike(kinds[rule.hd as number]) ? [ALIKE] : [LEFT, RIGHT];
    const forms = views.map((view) => formOf(rule, view, kinds));
    const unknowns = views.map((view) => unknownRule(world.fresh, view));
    const own = values.map((value) => value === null ? value : hidden(value, forms, unknowns));
    const listed = own.some((value, i) => value !== values[i]) &&
      !unknowns.some((unknown) => own.includes(unknown));
    if (!listed && values.length > 0) return world;
    stores.push(own);
  }
  return { stores, unequal: world.unequal, fresh: world.fresh + 1 };
}

/** Makes one stretch of two neighbours, if they stand together wherever they occur. */
function joinNeighbours(world: World, first: number, second: number): World | undefined {
  const is = (item: Value, id: number, backwards: boolean): boolean =>
    idOf(item) === id && (isUnknownRule(item) || isBackwards(item) === backwards);
  const result = rewritten(world, 1, (part) => {
    if (!isPair(part) || !isPair(part.tl)) return part;
    const backwards = is(part.hd, second, true) && is(part.tl.hd, first, true);
    if (!backwards && !(is(part.hd, first, false) && is(part.tl.hd, second, false))) return part;
    const a = viewOf(part.hd as Unknown), b = viewOf(part.tl.hd as Unknown);
    if (a !== b && a !== ALIKE && b !== ALIKE) return part;
    return { hd: unknownStretch(world.fresh, a === ALIKE ? b : a, backwards), tl: part.tl.tl };
  });
  return occurs(result, (part) => idOf(part) === first || idOf(part) === second)
    ? undefined
    : result;
}

/** The items of the shape: stretches, unknown rules, and rules of a known kind. */
export function itemsOf(world: World): Value[] {
  return unlist(world.stores[SHAPE][0]).items;
}

/**
 * A world that stands for all that this one does, or more. The rules `inUse` join no stretch. A store
 * holds rules in its own view, unless it is `mixed`, as an inverter's is.
 */
export function fold(
  world: World,
  inUse: readonly Unknown[],
  kinds: readonly RuleForms[],
  mixed = false,
): World {
  for (const item of itemsOf(world)) {
    if (isPair(item)) world = forgetRule(world, item, kinds, mixed);
  }
  const isIdle = (item: Value): boolean =>
    isUnknown(item) && !inUse.some((rule) => idOf(rule) === idOf(item));
  for (let items = itemsOf(world), i = 1; i < items.length; i++) {
    const shorter = isIdle(items[i - 1]) && isIdle(items[i]) &&
      joinNeighbours(world, idOf(items[i - 1]), idOf(items[i]));
    if (!shorter) continue;
    items = itemsOf(world = shorter);
    i--;
  }
  const remains = (name: Value): boolean =>
    !isUnknownName(name) || occurs(world, (part) => part === name);
  return { ...world, unequal: world.unequal.filter((pair) => pair.every(remains)) };
}
