/** Tests what L, L-inv and L-int declare, on sample programs. The proof takes the rest on trust. */
import {
  nameIn,
  programOfOne,
  type Projections,
  randomStream,
  type Value,
  VolteError,
} from "../../kit/mod.ts";
import { LEFT, RIGHT } from "../symbolic/mod.ts";
import { Unsupported } from "./unsupported.ts";
import { type Model, placeholders, same, unfit } from "./model.ts";

/** A plugin is tried on so many small random programs, and on one of so many rules. */
const RANDOM_PROGRAMS = 100, LONG_PROGRAM = 300;

function checkProgram(
  model: Model,
  projections: Projections,
  refused: readonly Value[],
  program: unknown,
): void {
  const { setup } = model, { L, "L-int": int } = setup;
  const untrue = (claim: string): Unsupported => {
    const text = L.print(program).trimEnd().replace(/^((?:.*\n){40})[^]+/, "$1…");
    return new Unsupported(`${claim}, for this program:\n${text}`);
  };
  const store = int.encode(program), world = model.decode(store, refused);
  if (!world || !same(model.input(world, RIGHT), store)) {
    throw untrue(`${nameIn(setup, "L-int")} is not given a plain list of rules`);
  }
  const inverse = projections.invert(program);
  if (!same(model.input(world, LEFT), int.encode(inverse))) {
    throw untrue(`${nameIn(setup, "L-inv")} does not invert rule by rule, as it promises`);
  }
  if ([program, inverse].some((own) => int.programFor(own) !== int.programFor(model.example))) {
    throw untrue(`${nameIn(setup, "L-int")} uses an interpreter other than its usual one`);
  }
}

/** For each kind of rule, the well-formed programs of one rule that have `name` in one place. */
function programsWith(name: Value, { family, kinds, setup }: Model): unknown[] {
  return kinds.flatMap((kind) => {
    const plain: Value[] = placeholders(Math.max(kind.names, family.ends));
    return [
      ...plain.map((_, i) => programOfOne(family, kind, plain.with(i, name))),
      programOfOne(family, kind, plain, Array(family.ends).fill(name)),
    ];
  }).filter((program) => setup.L.check(program).length === 0);
}

/** Throws if L accepts a program in which a rule has a name that is declared apart from an end. */
function checkApart({ family, kinds, setup }: Model): void {
  for (const kind of kinds) {
    const names = placeholders(kind.names), ends = placeholders(family.ends, kind.names);
    for (const [name, end] of kind.apart) {
      if (setup.L.check(programOfOne(family, kind, names, ends.with(end, names[name]))).length) {
        continue;
      }
      throw new Unsupported(
        `${nameIn(setup, "L")} accepts ${kind.name} rules that it promises to refuse`,
      );
    }
  }
}

/**
 * Throws unless the model is true of random programs, and of those that use one of the `constants`
 * as a name. Returns the constants that the interpreter refuses as names.
 */
export function checkModel(
  model: Model,
  projections: Projections,
  constants: ReadonlySet<Value>,
): Value[] {
  const { L, "L-int": int } = model.setup;
  if (!L.generator) throw unfit(model.setup, "L", "a language that can make random programs");
  if (model.family.listing) {
    // Nothing is declared of instructions. This only holds the family and the proof against real runs.
    for (let i = 0; i < RANDOM_PROGRAMS; i++) {
      const size = model.family.listing.size;
      checkProgram(model, projections, [], L.generator.random(size, 1, randomStream(1, i)));
    }
    return [];
  }
  checkApart(model);
  const refuses = (program: unknown): boolean => {
    try {
      int.encode(program);
      return false;
    } catch (error) {
      if (error instanceof VolteError) return true;
      throw error;
    }
  };
  const refused = [...constants].filter((name) => programsWith(name, model).some(refuses));
  for (let i = 0; i < RANDOM_PROGRAMS; i++) {
    const width = model.family.width ?? 1 + i % 4;
    checkProgram(
      model,
      projections,
      refused,
      L.generator.random(2 + i % 12, width, randomStream(1, i)),
    );
  }
  const long = model.program(model.chain(LONG_PROGRAM), constants);
  if (L.check(long).length === 0) checkProgram(model, projections, refused, long);
  for (const name of constants.difference(new Set(refused))) {
    for (const program of programsWith(name, model)) {
      checkProgram(model, projections, refused, program);
    }
  }
  return refused;
}
