/** What an interpreter in a file must declare, to be given a machine. */
import { printDeclaration, type Program } from "../../arl/mod.ts";
import { VolteError } from "../../kit/mod.ts";

/** Whether a program's inputs and its outputs are exactly these variables, in any order. */
export function declares({ inputs, outputs }: Program, names: readonly string[]): boolean {
  return [inputs, outputs].every((own) =>
    own.length === names.length && names.every((name) => own.includes(name))
  );
}

/** The error for an interpreter that cannot be used. Each of `ways` would do as its variables. */
export function misdeclared(
  { at }: Program,
  cause: string,
  ways: readonly (readonly string[])[],
  more = "",
): VolteError {
  const texts = ways.map((names) =>
    printDeclaration({ inputs: names, outputs: names, temporaries: [] })
  );
  const hint = `It would have to declare ${texts.join("\n  or ")}${more && `\n  ${more}`}`;
  return new VolteError({ message: `this interpreter ${cause}`, at, hint });
}
