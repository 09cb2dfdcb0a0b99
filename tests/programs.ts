/** Random ARL programs from the language's own generator, each with inputs and a division. */
import * as fc from "npm:fast-check@5.0.1";
import { arl as language } from "../plugins/arl/mod.ts";
import { arl } from "./support.ts";

/** For a long run: VOLTE_PROGRAMS=100000 VOLTE_SEED=7. */
export const runs = (usual) => Number(Deno.env.get("VOLTE_PROGRAMS") ?? usual);
const SEED = Number(Deno.env.get("VOLTE_SEED") ?? 1);

const NUMBERS = "0 1 2 3 1 2 5 9007199254740991 9007199254740992 18446744073709551615".split(" ");
const VALUES = ["nil", "a", "nil", "b", "true", "0", "1", "(a . nil)", "(a b)", "((1 . a) . 2)"];
const LISTS = ["nil", "(a)", "(a b)", "(nil 1 a)", "(b b a 2)"];

export function generate(below) {
  const one = (items) => items[below(items.length)];
  const program = language.generator.random(language.generator.size, 1, below);
  const text = language.print(program), [declaration, ...blocks] = text.split("\n\n");
  const input = () =>
    `n = '${one(NUMBERS)} m = '${one(NUMBERS.slice(0, 8))} x = '${one(VALUES)} y = '${
      one(VALUES.slice(0, 4))
    } l = '${one(LISTS)}`;
  return {
    text,
    shuffled: [declaration, ...blocks.toReversed()].join("\n")
      .replace(/\bb(\d+)/g, (_, n) => `other${999 - n}`),
    inputs: Array.from({ length: 6 }, input),
    given: program.inputs.filter(() => below(2)),
    forced: [..."nmxylktu"].filter(() => below(12) === 11),
  };
}

const samples = fc.noBias(fc.array(fc.nat(2 ** 20), { maxLength: 900, size: "max" })).map(
  (choices) => {
    let next = 0;
    const sample = generate((n) => (choices[next++] ?? (next * 7919 >> 3)) % n);
    return {
      ...sample,
      [fc.toStringMethod]: () =>
        `\n${sample.text}${
          sample.inputs.join("\n")
        }\ngiven ${sample.given}, forced ${sample.forced}`,
    };
  },
);

/** Holds a law for so many programs. It gets the program, loaded, and the rest of the sample. */
export async function forPrograms(count, law) {
  await fc.assert(
    fc.asyncProperty(samples, async (sample) => law(await arl(sample.text), sample)),
    { seed: SEED, numRuns: count },
  );
}
