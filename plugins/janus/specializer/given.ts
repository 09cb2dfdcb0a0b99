/** Reads the static inputs. */
import { type Value, VolteError } from "../../kit/mod.ts";
import {
  type Data,
  type Declaration,
  describe,
  extentOf,
  type Integer,
  isStack,
  rangeOf,
  scopeOf,
  sizesOf,
  toData,
} from "../mod.ts";
import { type Known, pushed, type Stack } from "./memory.ts";
import type { Source } from "./source.ts";

/** The sizes that an input must have. One that names a variable is never compared. */
export function requiredSizes({ typing }: Source, declared: Declaration): (number | undefined)[] {
  return declared.sizes.map((size, i) => {
    if (!size) return extentOf(declared)[i] || undefined;
    const term = typing.index(size, scopeOf(typing.survey.inputs));
    return term.kind === "constant" ? Number(term.value) : undefined;
  });
}

/** The value of an input, unless a run would refuse it. */
export function knownInput(source: Source, declared: Declaration, value: Value): Known {
  const { name } = declared, data = toData(value, name), stack = declared.type === "stack";
  const refuse = (message: string): never => {
    throw new VolteError({ message, variable: name });
  };
  const sizes = stack ? sizesOf(data).slice(0, 1) : sizesOf(data), items: Integer[] = [];
  const required = stack ? [undefined] : requiredSizes(source, declared);
  if (isStack(value) !== stack || sizes.length !== required.length) {
    refuse(`${name} must be ${required.length > 0 ? describe(declared) : "a number"}`);
  }
  if (!stack && sizes.some((size, i) => size === 0 || size !== (required[i] ?? size))) {
    refuse(`${name} is declared as ${name}[${required.join("][")}], not [${sizes.join("][")}]`);
  }
  const [least, most] = rangeOf(source.typing.typeOf(declared)) ?? [-Infinity, Infinity];
  const gather = (part: Data, depth: number): void => {
    if (typeof part === "object" ? part.length !== sizes[depth] : depth < sizes.length) {
      refuse(`the rows of ${name} differ in length`);
    } else if (typeof part === "object") part.forEach((item) => gather(item, depth + 1));
    else if (part >= least && part <= most) items.push(part);
    else refuse(`${name} takes numbers from ${least} to ${most}, but is given ${part}`);
  };
  gather(data, 0);
  if (!stack) return { sizes, values: items };
  return { sizes: [], values: [items.reduceRight((rest: Stack, top) => pushed(top, rest), null)] };
}
