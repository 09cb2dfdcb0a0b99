/** Names for the fields that hold values at jumps, and for registers that live within one block. */
import type { Names } from "../../../kit/mod.ts";
import { declared, freshNames, type Program } from "../../mod.ts";
import type { Field, RegisterBlock } from "../scalar_replacement/mod.ts";

/** A field, and a name that would suit it. */
type Preference = readonly [field: Field, name: string];

/** The fields between which a block passes a value unchanged. */
function passing({ start, end }: RegisterBlock): (readonly [from: Field, to: Field])[] {
  const starts = new Map(start.map(([field, register]) => [register, field]));
  return end.flatMap(([to, register]) => starts.has(register) ? [[starts.get(register)!, to]] : []);
}

/**
 * Three lists of preferences to choose from: that variables keep their names, that the exit block
 * need no move, and that the entry block need none.
 */
export function preferenceLists(
  { outputs }: Program,
  fields: readonly Field[],
  entry: RegisterBlock,
  exit: RegisterBlock,
): Preference[][] {
  const own = fields.filter(({ isWhole }) => isWhole).map((f): Preference => [f, f.variable]);
  if (entry === exit) return [own];
  const ins = passing(entry).map(([from, to]): Preference => [to, from.variable]);
  const outs = passing(exit).map(([from, to]): Preference => [from, to.variable]);
  // The exit checks that a variable is nil only if it is no output.
  const nilAtExit = new Set(
    exit.start.flatMap(([field, register]) => register.nilAtExit ? [field] : []),
  );
  const kept = new Set(outputs);
  const rest = [...outs, ...ins, ...own]
    .filter(([field, name]) => !(nilAtExit.has(field) && kept.has(name)));
  return [[...own, ...rest], rest, [...ins, ...rest]];
}

export class FieldNames {
  readonly outputs: Names;
  readonly #names = new Map<Field, string>();
  /** The inputs and outputs, and then the temporaries. */
  readonly #ranks = new Map<string, number>();
  readonly #scratch: string[] = [];
  /** The source's variables that have no use yet. */
  readonly #spare: Set<string>;
  readonly #fresh: (stem: string) => string;

  /** Each of `fields` gets its first preference that is still free, or else a new name. */
  constructor(
    program: Program,
    moved: Names,
    fields: readonly Field[],
    preferences: readonly Preference[],
  ) {
    const all = declared(program);
    this.outputs = new Set(program.outputs);
    const spare = this.#spare = new Set(all.filter((name) => moved.has(name)));
    this.#fresh = freshNames(all);
    for (const [field, name] of preferences) {
      if (!this.#names.has(field) && spare.delete(name)) this.#names.set(field, name);
    }
    for (const name of [...program.inputs, ...program.outputs]) spare.delete(name), this.rank(name);
    const byVariable = Map.groupBy(fields, ({ variable }) => variable);
    for (const name of all) {
      if (!moved.has(name)) this.rank(name);
      for (const field of byVariable.get(name) ?? []) {
        this.rank(this.#names.getOrInsertComputed(field, () => this.#fresh(name)));
      }
    }
  }

  /** All names so far, in the order of their declaration. */
  get all(): string[] {
    return [...this.#ranks.keys()];
  }

  of(field: Field): string {
    return this.#names.get(field)!;
  }

  /** The place of a name in the declaration, which it joins if it is new. */
  rank(name: string = ""): number {
    return name ? this.#ranks.getOrInsert(name, this.#ranks.size) : -1;
  }

  /** The names that no field has, numbered from 0. All blocks share them. */
  scratch(number: number, suggestion: string): string {
    if (number < this.#scratch.length) return this.#scratch[number];
    const name = this.#spare.delete(suggestion) ? suggestion : this.#fresh(suggestion);
    this.#scratch.push(name);
    this.rank(name);
    return name;
  }
}
