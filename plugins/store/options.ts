/** The options of the language that tell which programs there are, and what they run on. */
import {
  parseStore,
  type ProgramGenerator,
  type Registry,
  type Source,
  type Store,
  VolteError,
} from "../kit/mod.ts";
import { grammarGenerator } from "./derivations.ts";
import { coveringSize, type Grammar, readGrammar } from "./grammar.ts";
import { listGenerator } from "./lists.ts";

/** The default of `length`. */
const USUAL_LENGTH = 3;

export interface StoreOptions {
  readonly instructions: string;
  readonly grammar?: string;
  readonly sample: string | readonly string[];
  readonly length: number;
  readonly partial: boolean;
  readonly reference?: string;
}

/** What the options say, with their texts and files read. */
export interface Programs {
  /** One or more. The first also gives those variables of a program that are the same in all. */
  readonly samples: readonly Store[];
  /** The variables of a program that are left to vary. */
  readonly open: readonly string[];
  readonly grammar?: Grammar;
  /** The text of the grammar. */
  readonly source?: Source;
  readonly generator: ProgramGenerator<Store>;
}

/** `variables` are those that make up a program. */
export async function readPrograms(
  options: StoreOptions,
  variables: readonly string[],
  registry: Registry,
): Promise<Programs> {
  const samples = [options.sample].flat().map((text) => parseStore({ name: "L.sample", text }));
  const [rest] = samples, open = variables.filter((name) => !rest.has(name)), size = options.length;
  if (options.grammar === undefined) {
    return {
      samples,
      open,
      generator: { size, ...listGenerator(options.instructions, open, rest) },
    };
  }
  if (options.instructions) {
    const message = "L has both a grammar and instructions";
    throw new VolteError({ message, hint: "Keep one of them.", path: ["L", "grammar"] });
  }
  const source = await registry.create("text", options.grammar),
    grammar = readGrammar(source, open);
  return {
    samples,
    open,
    grammar,
    source,
    generator: {
      // Three forms may not hold one instruction, and a sweep of the empty program shows nothing.
      size: size === USUAL_LENGTH ? Math.max(size, coveringSize(grammar, open)) : size,
      ...grammarGenerator(grammar, open, rest),
    },
  };
}
