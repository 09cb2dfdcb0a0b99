/** Settles equation (1) for all programs of L: by a prover, or else by a counterexample. */
import {
  createSetup,
  type Family,
  type Fault,
  Judge,
  type Limits,
  nameIn,
  nounsOf,
  type Obstacle,
  pluginIn,
  printValue,
  type Proof,
  type ProofTask,
  type Registry,
  type Resolved,
  type Setup,
  type Value,
  VolteError,
} from "../../kit/mod.ts";
import { BRIEF } from "./effort.ts";
import { type Counterexample, findCounterexample } from "./prove_counterexample.ts";
import { exampleOf, namesOf, type Trial, tryOut } from "./prove_trial.ts";
import { isBuiltIn } from "./slot_files.ts";

/** The most cases, unless another number is given. */
export const MAX_CASES = 1e6;

/** How to prove. */
export interface ProofOptions extends Pick<ProofTask, "progress"> {
  /** The second measure of the programs, where that is part of their shape: a machine's counters. */
  readonly width?: number;
  /** The most cases that the prover may make. */
  readonly maxCases?: number;
  /** The cases of an earlier proof. They are checked, and nothing is searched for. */
  readonly check?: readonly string[];
}

/** The answer, and what it rests on. Only cases that are given to `check` can be `rejected`. */
export type ProofResult =
  & {
    /** The six choices. */
    readonly config: Resolved;
    /** The programs' width, where that is part of their shape. */
    readonly width?: number;
  }
  & (
    | Proof & Omit<Trial, "status"> & {
      /** The texts agree under all four. Only `proved` adds that the interpreter ran samples well. */
      readonly verdict: "proved" | "trivial" | "wrong" | "unchecked";
      /** The programs that it is about, in words. */
      readonly programs: string;
      /** What one of them and its parts are called. */
      readonly nouns: { readonly program: string; readonly part: string };
      /** Their kinds of rule or instruction. */
      readonly kinds: readonly string[];
      /** The kinds that the interpreter cannot run: the residual for one such rule always fails. */
      readonly failing: readonly string[];
      /** The declarations that it takes on trust from plugins other than Volte's own. */
      readonly assumed: readonly string[];
    }
    | Counterexample & { readonly verdict: "refuted" }
    | {
      readonly verdict: "unknown" | "rejected";
      /** The lines, the plugin or the case at fault. */
      readonly faults: readonly Fault[];
      /** The size of a sweep to run instead, if L can make programs. */
      readonly sweep?: { readonly states: number; readonly symbols?: number };
    }
  );

async function attempt(
  setup: Setup,
  family: Family | Obstacle | undefined,
  registry: Registry,
  task: Omit<ProofTask, "setup" | "family">,
): Promise<Proof | Obstacle> {
  const { config } = setup;
  const plugin = registry.serving("prover", config.R.use);
  if (!plugin) return { faults: [{ message: `there is no prover for ${nameIn(setup, "R")}` }] };
  if (!family) {
    return { faults: [{ message: `${nameIn(setup, "L")} does not declare its kinds of rule` }] };
  }
  if ("faults" in family) return family;
  const prover = await registry.create("prover", plugin, {}, config);
  try {
    return prover.prove({ ...task, setup, family });
  } catch (error) {
    if (!(error instanceof VolteError) || error.kind !== "limit" || task.saved) throw error;
    return { faults: error.faults };
  }
}

/** The kinds of rule for which even the program of just one such rule reaches no exit. */
function failingKinds({ projections }: Judge, family: Family): string[] {
  return [...family.kinds()]
    .filter((kind) => !projections.specialize(exampleOf(family, kind), false).reachesExit)
    // Another name may well do, so an instruction is given as it was tried.
    .map((kind) =>
      family.listing ? printValue(kind.rule(namesOf(family, kind)) as Value) : kind.name
    );
}

/** What the proof relies on and can only sample, unless a built-in plugin declares it. */
function assumptions(setup: Setup, { listing }: Family, registry: Registry): string[] {
  const { config } = setup, sides = { L: config.L.use, R: config.R.use };
  const declarations = [
    ["L", "family"],
    ["L-inv", listing ? "program" : "inversion"],
    ["L-int", listing ? "verbatim" : "ruleList"],
  ] as const;
  return declarations
    .filter(([slot]) => !isBuiltIn(pluginIn(slot, config[slot].use, sides, registry)!, registry))
    .map(([slot, member]) => `the \`${member}\` of ${nameIn(setup, slot)}`);
}

/** Answers for one resolved configuration. */
export async function settle(
  config: Resolved,
  registry: Registry,
  limits: Limits,
  { width, maxCases = MAX_CASES, check, progress }: ProofOptions,
): Promise<ProofResult> {
  if (width !== undefined && !(Number.isInteger(width) && width >= 1 && width <= 100)) {
    throw new VolteError({ message: "a width is a whole number from 1 to 100" });
  }
  const setup = await createSetup(config, registry), declared = setup.L.family?.(width);
  const family = declared && "faults" in declared ? undefined : declared;
  if (width !== undefined && family?.width !== width) {
    throw new VolteError({
      message: `a proof for ${nameIn(setup, "L")} takes no width`,
      hint: "The options of L tell which programs are meant.",
    });
  }
  const about = { config, width: family?.width }, saved = check && new Set(check);
  const result = await attempt(setup, declared, registry, {
    limits,
    maxCases: saved?.size ?? maxCases,
    saved,
    progress,
  });
  if ("cases" in result) {
    const judge = new Judge(setup, limits, BRIEF);
    const { status, ...evidence } = result.trivial
      ? { status: "trivial" } as const
      : tryOut(judge, family!);
    return {
      verdict: status === "agrees" ? "proved" : status === "failed" ? "wrong" : status,
      ...evidence,
      ...about,
      programs: family!.name,
      nouns: nounsOf(family!),
      kinds: [...family!.kinds()].map(({ name }) => name),
      failing: failingKinds(judge, family!),
      assumed: assumptions(setup, family!, registry),
      ...result,
    };
  }
  const { faults, suspects = [], size = family?.listing?.size } = result;
  if (check) return { verdict: "rejected", ...about, faults };
  const found = findCounterexample(setup, family, { suspects, size }, limits);
  if (found && "counterexample" in found) return { verdict: "refuted", ...about, ...found };
  // A real failure of the inverter says more than the prover's doubts.
  const told = found ? [...family ? [] : faults, found] : faults;
  const { generator } = setup.L, symbols = generator?.width ? family?.width ?? 3 : undefined;
  const sweep = generator && { states: size ?? generator.size ?? 20, symbols };
  return { verdict: "unknown", ...about, faults: told, sweep };
}
