/** Sets of values, coarse enough that an analysis of a loop ends after a few rounds. */
import { equal, isPair, type Value } from "../../../kit/mod.ts";

export const NILS = 1, ATOMS = 2, NUMBERS = 4, PAIRS = 8, ALL = 15;
/** The longest that `only` and `except` get. */
const MOST_VALUES = 4;
const NONE: readonly Value[] = [];

/** The values `only`, if they are few; otherwise all values of some kinds, `except` a few. */
export interface Domain {
  readonly kinds: number;
  readonly only: readonly Value[] | null;
  readonly except: readonly Value[];
}

function kindOf(value: Value): number {
  return value === null
    ? NILS
    : isPair(value)
    ? PAIRS
    : typeof value === "string"
    ? ATOMS
    : NUMBERS;
}

function among(values: readonly Value[], value: Value): boolean {
  for (const other of values) {
    if (other === value || isPair(value) && equal(other, value)) return true;
  }
  return false;
}

export function ofKinds(kinds: number, except: readonly Value[] = []): Domain {
  if (kinds <= NILS) return { kinds, only: kinds ? [null] : [], except: [] };
  return {
    kinds,
    only: null,
    except: except.filter((value) => kindOf(value) & kinds).slice(-MOST_VALUES),
  };
}

export function ofValue(value: Value): Domain {
  return value === null ? FALSE : { kinds: kindOf(value), only: [value], except: NONE };
}

export function ofValues(values: readonly Value[]): Domain {
  const only: Value[] = [];
  let kinds = 0;
  for (const value of values) {
    if (!among(only, value)) only.push(value);
    kinds |= kindOf(value);
  }
  return only.length > MOST_VALUES ? ofKinds(kinds) : { kinds, only, except: NONE };
}

export const ANY = ofKinds(ALL), FALSE = ofKinds(NILS), TRUTHY = ofKinds(ALL - NILS);
export const NUMBER = ofKinds(NUMBERS), PAIR = ofKinds(PAIRS), BOOLEAN = ofValues([null, "true"]);

export function has({ kinds, only, except }: Domain, value: Value): boolean {
  return only ? among(only, value) : (kinds & kindOf(value)) !== 0 && !among(except, value);
}

function countIn(domain: Domain, values: readonly Value[]): number {
  let count = 0;
  for (const value of values) if (has(domain, value)) count++;
  return count;
}

/** The one value of a domain that has just one. */
export function single({ only }: Domain): Value | undefined {
  return only?.length === 1 ? only[0] : undefined;
}

/** The truth of all its values, if they share it. */
export function truthOf({ kinds }: Domain): boolean | undefined {
  return kinds === NILS ? false : kinds & NILS ? undefined : true;
}

export function isSubset(a: Domain, b: Domain): boolean {
  if (a === b) return true;
  if (a.kinds & ~b.kinds) return false;
  return a.only ? countIn(b, a.only) === a.only.length : !b.only && countIn(a, b.except) === 0;
}

export function overlap(a: Domain, b: Domain): boolean {
  if (a.only) return countIn(b, a.only) > 0;
  return b.only ? overlap(b, a) : (a.kinds & b.kinds) !== 0;
}

export function intersect(a: Domain, b: Domain): Domain {
  if (isSubset(a, b)) return a;
  if (isSubset(b, a)) return b;
  const few = a.only ?? b.only;
  if (few) return ofValues(few.filter((value) => has(a, value) && has(b, value)));
  return ofKinds(a.kinds & b.kinds, [...a.except, ...b.except.filter((value) => has(a, value))]);
}

export function unite(a: Domain, b: Domain): Domain {
  if (isSubset(b, a)) return a;
  if (isSubset(a, b)) return b;
  if (a.only && b.only) return ofValues([...a.only, ...b.only]);
  // Keeping only exceptions that one side had already makes a loop's domain settle.
  const { except } = a.only ? b : a;
  return ofKinds(a.kinds | b.kinds, except.filter((value) => !has(a, value) && !has(b, value)));
}

export function without(domain: Domain, value: Value): Domain {
  if (!has(domain, value)) return domain;
  return intersect(domain, value === null ? TRUTHY : ofKinds(ALL, [value]));
}
