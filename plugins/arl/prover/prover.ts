/** Checks what the argument assumes, and then looks for a closed set of cases. */
import {
  type Analysis,
  counted,
  type Fault,
  type Obstacle,
  Projections,
  type Proof,
  type ProofTask,
  type Prover,
  type Registry,
  type Resolved,
  type Value,
  Watch,
} from "../../kit/mod.ts";
import type { Program } from "../mod.ts";
import { specializers } from "../specializer/mod.ts";
import { isUnknown, leavesOf, SHAPE, unknownRule } from "../symbolic/mod.ts";
import { checkModel } from "./declarations.ts";
import { diagnose } from "./diagnosis.ts";
import { observedEncoding } from "./instructions.ts";
import { InverterRun, Inverting } from "./inverter.ts";
import { Lockstep } from "./lockstep.ts";
import { declaredEncoding, Model, unfit } from "./model.ts";
import { doubt, type Follower, Search } from "./search.ts";
import { Side, smallConstants } from "./side.ts";
import { Unsupported } from "./unsupported.ts";

/** Counterexamples are sought among lists up to this length, with so much work for each length. */
const SUSPECTS = { rules: 4, work: 2e5 };

/** Programs on which the residuals may differ. Nothing is folded, so each gap gives a program. */
function* suspects(
  model: Model,
  unfolded: () => Follower,
  taken: ReadonlySet<Value>,
): Generator<unknown> {
  for (let length = model.family.listing?.empty ? 0 : 1; length <= SUSPECTS.rules; length++) {
    const rules = Array.from({ length }, (_, id) => unknownRule(id, SHAPE));
    const search = new Search(unfolded(), [rules]);
    while (search.follower.work < SUSPECTS.work && search.step()) {
      for (const { world } of search.gaps.splice(0)) yield model.program(world, taken);
    }
  }
}

/** Runs a search to its end. Returns why its cases are not closed, if they are not. */
function close(search: Search, { maxCases, progress }: ProofTask): readonly Fault[] {
  const { cases, gaps } = search;
  while (gaps.length === 0 && cases.size <= maxCases && search.step()) {
    progress?.(search.done, cases.size);
  }
  if (gaps.length > 0) return gaps[0].faults;
  if (search.done === cases.size) return [];
  const message = `stopped at the limit of ${counted(maxCases, "case")}`;
  return [{ message, hint: "To go further, raise --max-cases." }];
}

/** Why the search of both sides is no proof, if it is none. */
function faultsOf(search: Search<Lockstep>, task: ProofTask): readonly Fault[] {
  const faults = close(search, task), { mirror, sides } = search.follower;
  if (faults.length > 0) return faults;
  if (!mirror.keepsDeclarations()) {
    return [doubt("the two residuals differ in their inputs or outputs", sides[0].program.at)];
  }
  const stray = task.saved?.values().find((text) => !search.cases.has(text));
  return stray === undefined ? [] : [{ message: `no case leads to the case ${stray}` }];
}

/** What a program does besides scanning its list tells more than where the search ended. */
function explained(
  { family }: Model,
  causes: readonly Fault[],
  { gaps }: Search,
  faults: readonly Fault[],
): readonly Fault[] {
  if (causes.length === 0) return faults;
  const hint = family.listing
    ? "The proof is made for loops that take each instruction in turn, with no count and no recursion."
    : "The proof is made for a plain scan, which takes each rule in turn and puts it back.";
  const told = causes.with(-1, { ...causes.at(-1)!, hint });
  return gaps.length > 0 ? told : [...told, ...faults];
}

/** The atoms and numbers that these programs or the model know. */
function constantsIn(programs: readonly Program[], { kinds }: Model): Set<Value> {
  const known = kinds.flatMap(({ forms, unequal = [] }) => [...forms, ...unequal.flat()]);
  return new Set(
    [...programs.flatMap(smallConstants), ...known]
      .flatMap((value) => leavesOf(value)).filter((leaf) => leaf !== null && !isUnknown(leaf)),
  );
}

/** A model that is true of every program, with the search that shows it unless it is declared. */
function modelFor(task: ProofTask): { model: Model; search?: Search } | Obstacle {
  const { setup, family, limits, saved } = task;
  if (!family.listing) return { model: new Model(setup, family, declaredEncoding(setup, family)) };
  const program = setup["L-inv"].program as Program | undefined, watch = new Watch(limits);
  if (!program) throw unfit(setup, "L-inv", "an inverter that is a program of R");
  if (!setup["L-int"].verbatim) {
    throw unfit(setup, "L-int", "an interpreter that takes a program as it is");
  }
  const encoding = observedEncoding(new InverterRun(program, watch), family);
  if ("faults" in encoding) return encoding;
  let obstacle: Obstacle | undefined;
  for (const reverses of [true, false]) {
    const model = new Model(setup, family, { ...encoding, reverses });
    const run = new InverterRun(program, watch, { bare: model.bare });
    const search = new Search(new Inverting(model, run, true), model.lists, saved);
    const faults = close(search, task);
    if (faults.length === 0) return { model, search };
    obstacle ??= {
      faults: saved ? faults : explained(model, diagnose(model, run), search, faults),
      suspects: suspects(
        model,
        () => new Inverting(model, run, false),
        constantsIn([program], model),
      ),
    };
  }
  return obstacle!;
}

function prove(task: ProofTask, analysis: Analysis<Program>): Proof | Obstacle {
  const found = modelFor(task);
  if ("faults" in found) return found;
  const { setup, family, limits, saved } = task, { model } = found;
  const projections = new Projections(setup, limits), watch = new Watch(limits);
  const programs = [false, true].map((backward) =>
    projections.interpreter(model.example, backward) as Program
  );
  const constants = constantsIn(programs, model);
  const reserved = checkModel(model, projections, constants);
  const sides = (["int", "int⁻¹"] as const).map((name, i) =>
    new Side(name, programs[i], analysis, model.given, { reserved, bare: model.bare })
  );
  // Pairing variables as they first meet may pair the wrong ones, so equal names are tried first.
  // Equal instructions are easily confused, so a side that only rewinds its list must not wait.
  const strategies = [false, true].flatMap((renames) =>
    (family.listing ? [true, false] : [false]).map((rightFirst) => ({ renames, rightFirst }))
  );
  let best: { search: Search<Lockstep>; faults: readonly Fault[] } | undefined;
  for (const strategy of strategies) {
    const lockstep = new Lockstep(model, sides, watch, { ...strategy, folds: true });
    const search = new Search(lockstep, model.lists, saved, found.search);
    const faults = faultsOf(search, task);
    if (faults.length === 0) {
      return {
        cases: [...search.cases],
        mirror: lockstep.mirror.labels(),
        alternative: model.encoding.involution,
        excluded: reserved,
        trivial: !lockstep.reachesExit,
      };
    }
    if (!best || search.done > best.search.done) best = { search, faults };
    if (search.cases.size > task.maxCases) break;
  }
  const { search, faults } = best!, { comparison } = search.follower;
  const causes = saved ? [] : diagnose(model, sides[0]);
  if (!saved && causes.length === 0 && comparison) causes.push(comparison);
  const unfolded = (): Follower =>
    new Lockstep(model, sides, watch, { folds: false, renames: false });
  return {
    faults: explained(model, causes, search, faults),
    suspects: suspects(model, unfolded, constants),
  };
}

export async function prover(registry: Registry, config: Resolved): Promise<Prover> {
  const { use, bta, optimize } = config["R-spec"];
  const refusing = (message: string): Prover => ({ prove: () => ({ faults: [{ message }] }) });
  if (use !== "offline" || !specializers.includes(registry.get("specializer", use))) {
    return refusing(`the proof is about Volte's offline specializer, not R-spec ${use}`);
  }
  if (optimize) {
    return refusing("the proof does not cover the optimizer, which R-spec.optimize adds");
  }
  const analysis = await registry.create("analysis", `${bta}`) as Analysis<Program>;
  return {
    prove(task) {
      try {
        return prove(task, analysis);
      } catch (error) {
        if (error instanceof Unsupported) return { faults: [{ ...error }] };
        throw error;
      }
    },
  };
}
