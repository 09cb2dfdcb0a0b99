/** Holds what L, L-inv and L-int declare against what they do. */
import {
  equal,
  nameIn,
  type Projections,
  randomStream,
  type Store,
  type Value,
  VolteError,
} from "../../kit/mod.ts";
import { Beyond } from "./beyond.ts";
import { LEFT, type Model, placeholders, RIGHT } from "./model.ts";

const RANDOM_PROGRAMS = 200;

function same(a: Store, b: Store): boolean {
  return a.size === b.size && [...a].every(([name, v]) => b.has(name) && equal(v, b.get(name)!));
}

function hold(model: Model, projections: Projections, program: unknown): void {
  const { setup } = model, { L, "L-int": int } = setup;
  const untrue = (claim: string): Beyond =>
    new Beyond(`${claim}, for this program:\n${L.print(program).trimEnd()}`);
  const store = int.encode(program), world = model.decode(store);
  if (!world || !same(model.input(world, RIGHT), store)) {
    throw untrue(`${nameIn(setup, "L-int")} does not list rules of the kinds that L declares`);
  }
  const inverse = projections.invert(program);
  if (!same(model.input(world, LEFT), int.encode(inverse))) {
    throw untrue(`${nameIn(setup, "L-inv")} does not do what it declares`);
  }
  if ([program, inverse].some((own) => int.programFor(own) !== int.programFor(model.example))) {
    throw untrue(`${nameIn(setup, "L-int")} has another interpreter than for its other programs`);
  }
}

/** For each kind of rule, the well-formed programs of one rule that have `name` in one place. */
function programsWith(name: Value, { family, ruleKinds, setup }: Model): unknown[] {
  const programs = [];
  for (const kind of ruleKinds) {
    const plain: Value[] = placeholders(Math.max(kind.names, family.ends));
    for (const names of plain.map((_, i) => plain.with(i, name))) {
      const rules = [kind.rule(names.slice(0, kind.names))];
      programs.push(family.program(names.slice(0, family.ends), rules));
    }
    programs.push(
      family.program(Array(family.ends).fill(name), [kind.rule(plain.slice(0, kind.names))]),
    );
  }
  return programs.filter((program) => setup.L.check(program).length === 0);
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
  if (!L.generator) {
    throw new Beyond(`${nameIn(model.setup, "L")} cannot make programs to try L-inv on`);
  }
  for (let i = 0; i < RANDOM_PROGRAMS; i++) {
    const width = model.family.width ?? 1 + i % 4;
    hold(model, projections, L.generator.random(2 + i % 12, width, randomStream(1, i)));
  }
  const refuses = (program: unknown): boolean => {
    try {
      return !int.encode(program);
    } catch (error) {
      if (error instanceof VolteError) return true;
      throw error;
    }
  };
  const refused: Value[] = [];
  for (const name of constants) {
    const programs = programsWith(name, model);
    if (programs.some(refuses)) refused.push(name);
    else for (const program of programs) hold(model, projections, program);
  }
  return refused;
}
