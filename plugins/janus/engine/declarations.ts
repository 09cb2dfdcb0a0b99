/** Writes the beginning and the end of variables. */
import {
  type Declaration,
  extentOf,
  type Initializer,
  numberCode,
  partsOfDeclaration,
  printDeclaration,
  variable,
} from "../syntax/mod.ts";
import type { Context } from "./context.ts";
import { bufferOf, type Line } from "./tables.ts";

export function lineOf(word: string, declared: Declaration): Line {
  return {
    at: declared.at,
    text: () => word + printDeclaration(declared, "current"),
    parts: [variable(declared.name), ...partsOfDeclaration(declared)],
  };
}

/** The sizes of an array, as far as they are known before the run. */
export function knownSizes(
  { typing, scope }: Pick<Context, "typing" | "scope">,
  declared: Declaration,
): (number | null)[] {
  return declared.sizes.map((size, i) => {
    const term = size && typing.index(size, scope);
    if (!term) return extentOf(declared)[i] || null;
    return term.kind === "constant" && Number.isFinite(Number(term.value))
      ? Number(term.value)
      : null;
  });
}

/** Code for the slots of a variable with its declared value. */
export function valueOf(context: Context, declared: Declaration): string[] {
  const { js, typing, scope, expressions } = context, { name, value } = declared;
  if (declared.type === "stack") return ["[]"];
  const type = typing.typeOf(declared), extent = extentOf(declared);
  const number = (e: Initializer | undefined): string =>
    e && e.kind !== "cells" ? expressions.value(typing.value(e, type, scope)) : numberCode(0, type);
  if (declared.sizes.length === 0) return [js.atom(number(value))];
  const sizes = declared.sizes.map((e, i) => {
    if (!e) return `${extent[i]}`;
    const size = expressions.atom(typing.index(e, scope)), least = Math.max(extent[i], 1);
    const message = `the size of ${name} must be at least ${least}, but is {0}`;
    context.failIf(`${size}<${least}`, message, e.at, size);
    return js.atom(`Number(${size})`);
  });
  const buffer = js.atom(`allocate("${bufferOf(type)}",${sizes.join("*")})`);
  const fill = (part: Initializer, offset: string, depth: number): void => {
    if (part.kind !== "cells") {
      return js.releasing(() => js.line(`${buffer}[${offset}]=${number(part)};`));
    }
    part.items.forEach((item, i) =>
      fill(item, depth === 0 ? `${i}` : `(${offset})*${sizes[depth]}+${i}`, depth + 1)
    );
  };
  if (value) fill(value, "", 0);
  return [buffer, "0", ...sizes];
}

/** Puts values into the first free slots. */
export function assign({ js, variables }: Context, values: readonly string[]): void {
  js.line(values.map((value, i) => `${js.slot(variables.top + i)}=${value};`).join(""));
}

/** Checks that `own` has the value that `exit` declares. */
export function checkEnd(context: Context, own: Declaration, exit: Declaration): void {
  const { slot, rank, isStack, sizes } = context.variables.of(own), held = `v${slot}`;
  const message = `${own.name} must end as {1}, but it is {0}`;
  const shown = (data: string): string => `printData(${data},${isStack},40)`;
  if (isStack) {
    const items = shown(`${held}.toReversed()`);
    return context.failIf(`${held}.length>0`, message, exit.at, items, '"nil"');
  }
  const [wanted, , ...extent] = valueOf(context, exit);
  if (rank === 0) return context.failIf(`${held}!==${wanted}`, message, exit.at, held, wanted);
  const differs = [...sizes.map((size, i) => `${size}!==${extent[i]}`), `!same(${held},${wanted})`];
  const values = [`cells(${held},0,${sizes})`, `cells(${wanted},0,${extent})`].map(shown);
  context.failIf(differs.join("||"), message, exit.at, ...values);
}
