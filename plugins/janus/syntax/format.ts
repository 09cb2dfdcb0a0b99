/** The formats of `printf`. */
import { counted, type Place } from "../../kit/mod.ts";
import type { Scope } from "./traverse.ts";
import type { Access } from "./tree.ts";
import { describe, refuse } from "./typing.ts";

/** The pieces of a format of `printf`: texts, with a letter for a variable between each two. */
export function splitFormat(format: string): string[] {
  const pieces = [""];
  for (const [piece, letter] of format.matchAll(/%(.?)|[^%]+/gsu)) {
    if (letter === undefined || letter === "%") pieces[pieces.length - 1] += letter ?? piece;
    else pieces.push(letter, "");
  }
  return pieces;
}

/** Refuses a format that does not fit its variables. */
export function checkFormat(
  format: string,
  variables: readonly Access[],
  scope: Scope,
  at?: Place,
): void {
  const letters = splitFormat(format).filter((_, i) => i % 2 === 1);
  const stray = letters.find((letter) => !["d", "a", "t"].includes(letter));
  if (stray !== undefined) {
    const hint = "It has %d for a number, %a for an array, %t for a stack, and %% for %.";
    refuse(`printf has no %${stray}`, at, hint);
  }
  if (letters.length !== variables.length) {
    refuse(
      `this text prints ${counted(letters.length, "variable")}, not ${variables.length}`,
      at,
    );
  }
  variables.forEach(({ name, at }, i) => {
    const variable = scope.get(name)!;
    const letter = variable.type === "stack" ? "t" : variable.sizes.length > 0 ? "a" : "d";
    if (letter === letters[i]) return;
    refuse(`${name} is ${describe(variable)}, so it needs %${letter}, not %${letters[i]}`, at);
  });
}
