/** The commands as functions, on the built-in plugins unless a registry is given. */
import {
  checkConfig,
  combinations,
  type Config,
  defaultLimits,
  type GeneratingExtension,
  type Limits,
  type Options,
  Registry,
  type Resolved,
  type Sampling,
  type Source,
  VolteError,
} from "../kit/mod.ts";
import { builtins, createRegistry, moduleUrl } from "../mod.ts";
import { experiments, type Result } from "./shared/experiments.ts";
import { readSource } from "./shared/files.ts";
import { namesIn, servedBy } from "./shared/lowering.ts";
import { findExample, readProgram, type Subject } from "./shared/programs.ts";
import type { ProofOptions, ProofResult } from "./shared/prove.ts";
import { type Additions, helpersOf, readSlotFiles, withFiles } from "./shared/slot_files.ts";
import { inverseOf, inverterSlot, optimizerOf, slotFor } from "./shared/transform.ts";
import type { Outcome, SweepOptions, SweepSize } from "./sweep/mod.ts";

/** The plugins and limits that a function works with. */
export interface Context {
  /** The default holds the built-in plugins. */
  readonly registry?: Registry;
  /** Those that are left out keep their defaults. */
  readonly limits?: Partial<Limits>;
}

function filled({ registry, limits = {} }: Context): { registry: Registry; limits: Limits } {
  const given = Object.entries(limits).filter(([, value]) => value !== undefined);
  return {
    registry: registry ?? new Registry().register(...builtins),
    limits: { ...defaultLimits, ...Object.fromEntries(given) },
  };
}

/** Checked configurations, with the plugins and the files that they name. */
async function opened(
  config: Config | readonly Config[],
  context: Context,
): Promise<{ configs: Config[]; registry: Registry; limits: Limits; additions: Additions }> {
  const configs = [config].flat(), { limits } = filled(context);
  const modules = [...new Set(configs.flatMap(({ plugins = [] }) => plugins).map(moduleUrl))];
  const loaded = context.registry ?? await createRegistry(modules);
  const files = await readSlotFiles(configs, loaded, (name) => readSource(name, limits));
  const registry = withFiles(loaded, files);
  for (const config of configs) await checkConfig(config, registry);
  const additions = { modules, files, helpers: helpersOf(configs) };
  return { configs, registry: registry.choosing(additions.helpers), limits, additions };
}

function single(configs: readonly Config[], registry: Registry): Resolved {
  const [only, ...more] = combinations(configs, registry);
  if (more.length === 0) return only;
  throw new VolteError({
    message: "this function takes one configuration, not a matrix",
    hint: "Call it once for each.",
  });
}

function read(
  program: string | Source,
  registry: Registry,
  reading: { limits: Limits; configs?: readonly Config[]; options?: Options },
): Promise<Subject> {
  if (typeof program !== "string") return readProgram(program, registry, reading);
  const example = findExample(program, registry);
  if (example) return readProgram(example, registry, { ...reading, format: example.format });
  throw new VolteError({
    message: `there is no built-in program ${program}`,
    hint: "To read a text, pass { name, text }.",
  });
}

/**
 * Reads a built-in program by name, or a text in the format that its name's extension tells.
 * `options` are those of its language, such as the procedure to start in.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { defaultLimits, load } from "@volte/volte";
 *
 * const text = "(x) -> (x) main: entry x += '1 exit";
 * const { language, program } = await load({ name: "successor.rl", text });
 * assert.equal(language.run(program, new Map([["x", 41]]), defaultLimits).output.get("x"), 42);
 * ```
 */
export async function load(
  program: string | Source,
  context: Context & { readonly options?: Options } = {},
): Promise<Subject> {
  const { registry, limits } = filled(context);
  return await read(program, registry, { limits, options: context.options });
}

/**
 * Performs the paper's experiment, once for each combination of the configuration. Its
 * `programs` are not read.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { experiment } from "@volte/volte";
 *
 * const results = await experiment("inc", { "L-inv": { order: ["reverse", "keep"] } });
 * assert.deepEqual(results.map((result) => result.equivalent), [true, false]);
 * ```
 */
export async function experiment(
  program: string | Source | Subject,
  config: Config | readonly Config[] = {},
  context: Context & Sampling = {},
): Promise<Result[]> {
  const { configs, registry, limits } = await opened(config, context), { inputs, check } = context;
  const subject = typeof program === "object" && "language" in program
    ? program
    : await read(program, registry, { limits, configs });
  return await Array.fromAsync(experiments(subject, configs, registry, { limits, inputs, check }));
}

/**
 * The inverse. `choice` is what a configuration would give L-inv or R-inv.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { difference, invert, load } from "@volte/volte";
 *
 * const inverse = await invert(await load("inc")), dec = await load("dec");
 * assert.equal(difference(dec.language, inverse.program, dec.program), undefined);
 * ```
 */
export async function invert(
  subject: Subject,
  choice: Options = {},
  context: Context = {},
): Promise<Subject> {
  const { registry: loaded, limits } = filled(context);
  const served = await servedBy("inverter", subject, loaded, limits);
  const { configs, registry } = await opened(
    { [inverterSlot(served, [{}], loaded)]: choice },
    context,
  );
  return { ...served, program: await inverseOf(served, configs, registry, limits) };
}

/**
 * Builds a program's generating extension for the inputs that will be `given`. Build it once and
 * apply it often: for an interpreter, it is a compiler. `choice` is what R-spec would be given.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { generatingExtension, load } from "@volte/volte";
 *
 * const add = await load({ name: "add.rl", text: "(x k) -> (x k) main: entry x += k exit" });
 * const compiler = await generatingExtension(add, ["k"], { bta: "pointwise" });
 * assert.match(add.language.print(compiler(new Map([["k", 2]])).program), /x \+= '2/);
 * ```
 */
export async function generatingExtension(
  subject: Subject,
  given: readonly string[],
  choice: Options = {},
  context: Context = {},
): Promise<GeneratingExtension> {
  const { configs, registry, limits } = await opened({ "R-spec": choice }, context);
  const served = await servedBy("specializer", subject, registry, limits);
  const [specializer] = await slotFor("R-spec", served, configs, registry);
  const extension = specializer.generate(served.program, namesIn(served, given));
  return (store, own = limits) => extension(served.inputFor(store), own);
}

/**
 * The program without idle assertions and steps that cancel.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { load, optimize } from "@volte/volte";
 *
 * const text = "() -> (x) main: entry x ^= 'a assert(x) exit";
 * const { language, program } = await optimize(await load({ name: "a.rl", text }));
 * assert.doesNotMatch(language.print(program), /assert/);
 * ```
 */
export async function optimize(subject: Subject, context: Context = {}): Promise<Subject> {
  const { registry, limits } = filled(context);
  const served = await servedBy("optimizer", subject, registry, limits);
  const optimizer = await optimizerOf(served.languageName, registry);
  if (!optimizer) {
    throw new VolteError({ message: `there is no optimizer for ${subject.languageName}` });
  }
  return { ...served, program: optimizer.optimize(served.program, limits) };
}

/**
 * Puts equation (1) to many machines. Workers cannot be handed a registry, so plugins come
 * by the configuration's `plugins`.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { sweep } from "@volte/volte";
 *
 * const { machines, different } = await sweep({ states: 3, symbols: 2 });
 * assert.deepEqual([machines, different], [272, 0]);
 * ```
 */
export async function sweep(
  size: SweepSize,
  config: Config = {},
  options: SweepOptions = {},
): Promise<Outcome> {
  const { configs, ...rest } = await opened(config, options);
  const only = single(configs, rest.registry);
  const { examinerFor, performSweep } = await import("./sweep/mod.ts"),
    all = { ...options, ...rest };
  return await performSweep(await examinerFor(size, only, all), all);
}

/**
 * Settles equation (1) for all programs of L at once: by a proof, or by a counterexample.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { prove } from "@volte/volte";
 *
 * assert.equal((await prove()).verdict, "proved");
 * assert.equal((await prove({ "L-inv": { order: "keep" } })).verdict, "refuted");
 * ```
 */
export async function prove(
  config: Config = {},
  options: ProofOptions & Context = {},
): Promise<ProofResult> {
  const { configs, registry, limits } = await opened(config, options);
  const { settle } = await import("./shared/prove.ts");
  return await settle(single(configs, registry), registry, limits, options);
}
