/** Tells people of a run: why it stopped, and what each step did. */
import {
  counted,
  equal,
  type Fault,
  grouped,
  locate,
  type Moment,
  type Value,
} from "../../kit/mod.ts";
import { namesIn, printVariable, toValue } from "../syntax/mod.ts";
import { filled, type Stop } from "./machine.ts";
import { countOf, dataOf, type Slots } from "./slots.ts";
import type { Binding, Site, Tables } from "./tables.ts";

/** Larger arrays and stacks are left out of messages and traces. */
const MOST_SHOWN = 1e5;

/** The variables that are small enough to show, in the order of their declaration. */
function shown(last: Binding | undefined, slots: Slots): Binding[] {
  const all: Binding[] = [];
  for (let own = last; own; own = own.outer) if (countOf(own, slots) <= MOST_SHOWN) all.push(own);
  return all.reverse();
}

function valuesAt({ before, parts }: Site, slots: Slots): string | undefined {
  const bindings = new Map(shown(before, slots).map((own) => [own.declared.name, own]));
  const values = namesIn(parts).filter((name) => bindings.has(name)).slice(0, 6).map((name) => {
    const own = bindings.get(name)!;
    return printVariable(name, dataOf(own, slots), own.isStack, 40);
  });
  return values.length > 0 ? `Here ${values.join(", ")}.` : undefined;
}

function callsTo({ site, calls, further }: Stop, { sites }: Tables): string[] {
  const inlined = ({ via }: Site): number[][] => via ? [[via, 1], ...inlined(sites[via])] : [];
  const all = [
    ...inlined(sites[site]),
    ...calls.flatMap((call) => [call, ...inlined(sites[call[0]])]),
  ];
  const lines = all.map(([index, count]) => {
    const { at, procedure, backward, text } = sites[index];
    const where = `${procedure.name}${backward ? " (backward)" : ""}${
      at ? `, line ${locate(at).line}` : ""
    }`;
    return `Reached from ${where}: ${text()}${count > 1 ? ` (${grouped(count)} times)` : ""}`;
  });
  return further > 0 ? [...lines, `… and from ${counted(further, "more call")}.`] : lines;
}

/** The cause of a stop, with its place, the values there, and the calls that led there. */
export function faultOf(stop: Stop, tables: Tables): Fault {
  const { cause, values, slots } = stop, site: Site | undefined = tables.sites[stop.site];
  const fault: Fault = typeof cause === "number"
    ? { ...tables.reasons[cause], message: filled(tables.reasons[cause].message, values) }
    : typeof cause === "string"
    ? { message: cause }
    : cause;
  if (!site) return fault;
  const failed = typeof cause === "number";
  const hints = [
    fault.hint,
    failed && site.backward && `Under uncall, that line reads: ${site.text()}`,
    valuesAt(site, slots),
    ...callsTo(stop, tables),
  ];
  return {
    ...fault,
    at: fault.at ?? site.at,
    hint: hints.filter(Boolean).join("\n  ") || undefined,
  };
}

/** Makes the moments of one run. A value that has not changed stays the same object. */
export function moments(
  { sites, names }: Tables,
): (site: number, steps: number, slots: Slots, result?: boolean | "failed") => Moment {
  let last = new Map<string, Value>();
  return (index, steps, slots, result) => {
    const site = sites[index], failed = result === "failed";
    const store = new Map(
      shown(failed ? site.before : site.after, slots).map((own) => {
        const { name } = own.declared, old = last.get(name);
        const value = toValue(dataOf(own, slots), own.isStack);
        return [name, old !== undefined && equal(old, value) ? old : value];
      }),
    );
    last = store;
    const moment = { steps, label: site.procedure.name, action: site.text(), at: site.at, store };
    if (steps === 0 && !failed) {
      return { ...moment, variables: [...names] };
    }
    if (result === undefined) return moment;
    return {
      ...moment,
      tested: namesIn(site.parts),
      ...failed ? { failed } : { result: `${result}` },
    };
  };
}
