/** Specializes a program's entry, and puts the residual together. */
import {
  checkStore,
  defaultLimits,
  type GeneratingExtension,
  type Residual,
  type Store,
  type Value,
  VolteError,
} from "../../kit/mod.ts";
import {
  binary,
  type Body,
  type Declaration,
  literal,
  missingEntry,
  type Procedure,
  type Program,
  scopeOf,
  surveyOf,
  toValue,
  variable,
} from "../mod.ts";
import { Evaluator } from "./expressions.ts";
import { knownInput, requiredSizes } from "./given.ts";
import { Frame, Job } from "./job.ts";
import { dataOf, knownOf, type Variable, whole } from "./memory.ts";
import { mergeUpdates } from "./merge.ts";
import { Source } from "./source.ts";
import { Statements } from "./statements.ts";
import { around, initializerOf } from "./writer.ts";

function withEntryBody(program: Program, change: (body: Body) => Body): Program {
  const procedures = program.procedures
    .map((own) => own.name === program.entry ? { ...own, body: change(own.body) } : own);
  return { ...program, procedures };
}

/** The program with statements that check what each `ancilla` of `main` ends as. */
function withAncillasChecked(program: Program): Program {
  const ancillas = program.variables.filter(({ mode }) => mode === "ancilla");
  if (program.entry !== "main" || ancillas.length === 0) return program;
  let name = "expected";
  while (scopeOf(program.variables).has(name)) name += "_";
  const checks = ancillas.map((own) =>
    around({ ...own, mode: undefined, name }, [
      { kind: "swap", left: variable(name), right: variable(own.name), at: own.at },
    ])
  );
  return withEntryBody(program, (body) => [...body, ...checks]);
}

/** An input of the source, and how the residual would declare it. */
interface Input {
  readonly variable: Variable;
  readonly declaration: Declaration;
}

class Entry {
  readonly #frame = new Frame();
  /** Whether the inputs are variables that have declared values. */
  readonly #isMain: boolean;

  constructor(readonly job: Job, readonly procedure: Procedure, readonly store: Store) {
    this.#isMain = !job.source.classic && procedure.name === "main";
  }

  residual(): Residual<Program> {
    const { job, store } = this, { source, writer } = job, statements = new Statements(job);
    const inputs = source.typing.survey.inputs.map((declared) => {
      const input = store.has(declared.name) ? this.#given(declared) : this.#open(declared);
      writer.names.add(declared.name);
      this.#frame.bind(declared, whole(input.variable));
      return input;
    });
    for (const { variable } of inputs) {
      if (job.dynamic.includes(variable.name)) job.liftAll(whole(variable));
    }
    statements.body(this.procedure.body, new Evaluator(job, this.#frame));
    const reachesExit = !job.dead, staticOutput = new Map<string, Value>();
    if (job.dead) job.note("no run of the residual can succeed", this.procedure.at);
    const kept: Input[] = [], tables: Declaration[] = [];
    for (const input of inputs) {
      const { variable } = input, { name, declared, used, constant } = variable;
      if (used && (this.#isMain || !constant)) {
        kept.push(input);
        job.liftAll(whole(variable));
        continue;
      }
      if (used) tables.push(input.declaration);
      if (!reachesExit) continue;
      staticOutput.set(name, toValue(dataOf(knownOf(whole(variable))!), declared.type === "stack"));
    }
    const staying = kept.map(({ variable }) => variable.name).filter((name) => store.has(name));
    if (staying.length > 0) {
      const hint = "It sets the static values itself, so give it only the other inputs.";
      job.note(`the residual keeps ${staying.join(", ")}`, this.procedure.at, hint);
    }
    const body = tables.reduceRight((inner, table) => [around(table, inner)], writer.finish());
    statements.calls.finish();
    return { program: this.#program(kept, body), staticOutput, reachesExit, notes: job.notes };
  }

  /** Only `main` can declare a first value. Elsewhere, an input that never changes becomes a local. */
  #given(declared: Declaration): Input {
    const { memory, source } = this.job, { type, name, at } = declared;
    const known = knownInput(source, declared, this.store.get(name)!), isStack = type === "stack";
    const constant = !source.classic && !isStack && !source.typing.survey.written.has(declared);
    const blank = isStack || !(this.#isMain || constant);
    return {
      variable: memory.create(name, declared, known, { constant, blank }),
      get declaration(): Declaration {
        const sizes = known.sizes.map((size) => source.index(size));
        return { type, name, sizes, value: blank ? undefined : initializerOf(dataOf(known)), at };
      },
    };
  }

  #open(declared: Declaration): Input {
    const { job } = this, { source } = job, { type, name, at } = declared;
    const made = (declaration: Declaration, sizes: Variable["sizes"]): Input => ({
      variable: job.memory.create(name, declared, { sizes }),
      declaration,
    });
    if (this.#isMain) {
      const here = new Evaluator(job, this.#frame, true), sizes = here.declared(declared)?.sizes;
      const declaration = here.declaration(declared, name);
      if (sizes) return made(declaration, sizes);
      // The array is too small, which is a failure only where no store gives it.
      const failing = declared.sizes.map(() => binary("/", literal(1), literal(0)));
      return made({ ...declaration, sizes: failing }, failing.map(() => undefined));
    }
    const sizes = requiredSizes(source, declared);
    const written = declared.sizes.map((size, i) => sizes[i] === undefined ? undefined : size);
    return made({ type, name, sizes: written, at }, sizes);
  }

  #program(inputs: readonly Input[], body: Body): Program {
    const { job, procedure } = this, { source } = job;
    const declarations = inputs.map(({ declaration }) => declaration);
    const ownsAll = source.classic || this.#isMain;
    const entry = { ...procedure, parameters: ownsAll ? [] : declarations, body };
    const all: Program = {
      ...source.program,
      variables: ownsAll ? declarations : [],
      procedures: [entry, ...job.procedures.values()],
      notes: [],
    };
    const procedures = [...surveyOf(all).live]
      .map((own) => ({ ...own, body: mergeUpdates(own.body, all) }));
    const program = { ...all, procedures };
    const types = inputs.filter(({ variable: { declared } }, i) =>
      declared.type === "stack" &&
      `${surveyOf(program).held(declarations[i]).toSorted()}` !==
        `${source.typing.survey.held(declared).toSorted()}`
    ).map(({ variable }) => job.writer.typesOf(variable));
    return types.length > 0 ? withEntryBody(program, (body) => [...types, ...body]) : program;
  }
}

/** A loop is unrolled for at most `unroll` turns. */
export function generate(
  unroll: number,
  program: Program,
  given: readonly string[],
  dynamic: readonly string[] = [],
): GeneratingExtension<Program> {
  const source = new Source(withAncillasChecked(program)), { survey } = source.typing;
  const entry = survey.procedures.get(program.entry);
  if (!entry) throw new VolteError(missingEntry(program));
  checkStore(new Map(given.map((name) => [name, null])), survey.inputs.map(({ name }) => name), []);
  const stray = dynamic.find((name) => !source.names.has(name));
  if (stray) throw new VolteError({ message: `there is no variable ${stray} to make dynamic` });
  return (store, limits = defaultLimits) => {
    checkStore(store, given);
    return new Entry(new Job(source, unroll, dynamic, limits), entry, store).residual();
  };
}
