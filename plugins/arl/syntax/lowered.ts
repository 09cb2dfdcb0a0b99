/** A program that was lowered to ARL still speaks in the terms of its source, through its places. */
import type { Fault, Origin, Place, Store, Value } from "../../kit/mod.ts";
import type { Link, Step } from "./tree.ts";

/** Gives a variable's value, where that is known. */
export type Values = (name: string) => Value | undefined;

/** A place in such a source. */
export interface LoweredPlace extends Place {
  /** The same place in the inverse program. */
  inverse(): LoweredPlace;
  /** The place with all the calls that these values tell of. */
  within(values: Values): Place;
  /** Rewords the failure of a step or a test here, or else the fault of a limit. */
  explain(fault: Fault, code: Step | Link | undefined, values: Values): Fault;
}

/** Whether a place is one of those. */
export function isLowered(at: Place | undefined): at is LoweredPlace {
  return (at as Partial<LoweredPlace> | undefined)?.inverse !== undefined;
}

/** The values in a run's store, and those that a specializer knew. */
export function valuesIn(store?: Store, origin?: Origin): Values {
  return (name) => store?.has(name) ? store.get(name) : origin?.values[origin.names.indexOf(name)];
}
