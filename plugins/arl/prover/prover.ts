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
import { isUnknown, leavesOf, SHAPE, unknownRule, unknownStretch } from "../symbolic/mod.ts";
import { checkModel } from "./declarations.ts";
import { diagnose } from "./diagnosis.ts";
import { doubt, Lockstep } from "./lockstep.ts";
import { Model } from "./model.ts";
import { Search } from "./search.ts";
import { Side, smallConstants } from "./side.ts";
import { Unsupported } from "./unsupported.ts";

/** Counterexamples are sought among lists up to this length, with so much work for each length. */
const SUSPECTS = { rules: 4, work: 2e5 };

/** Programs on which the residuals may differ. Nothing is folded, so each gap gives a program. */
function* suspects(
  { model, sides, watch }: Lockstep,
  taken: ReadonlySet<Value>,
): Generator<unknown> {
  for (let length = 1; length <= SUSPECTS.rules; length++) {
    const rules = Array.from({ length }, (_, id) => unknownRule(id, SHAPE));
    const lockstep = new Lockstep(model, sides, watch, { folds: false, renames: false });
    const search = new Search(lockstep, rules);
    while (lockstep.work < SUSPECTS.work && search.step()) {
      for (const { world } of search.gaps.splice(0)) yield model.program(world, taken);
    }
  }
}

/** Runs a search to its end. Returns why it is no proof, if it is none. */
function faultsOf(search: Search, { maxCases, saved, progress }: ProofTask): readonly Fault[] {
  const { cases, gaps, lockstep } = search;
  while (gaps.length === 0 && cases.size <= maxCases && search.step()) {
    progress?.(search.done, cases.size);
  }
  if (gaps.length > 0) return gaps[0].faults;
  if (search.done < cases.size) {
    const message = `stopped at the limit of ${counted(maxCases, "case")}`;
    return [{ message, hint: "To go further, raise --max-cases." }];
  }
  if (!lockstep.mirror.keepsDeclarations()) {
    const { at } = lockstep.sides[0].program;
    return [doubt("the two residuals differ in their inputs or outputs", at)];
  }
  const stray = saved?.values().find((text) => !cases.has(text));
  return stray === undefined ? [] : [{ message: `no case leads to the case ${stray}` }];
}

/** What the interpreter does besides scanning its rules tells more than where the search ended. */
function explained({ lockstep, gaps }: Search, faults: readonly Fault[]): readonly Fault[] {
  const causes = diagnose(lockstep.model, lockstep.sides[0]);
  if (causes.length === 0 && lockstep.comparison) causes.push(lockstep.comparison);
  if (causes.length === 0) return faults;
  const hint =
    "The proof is made for a plain scan, which takes each rule in turn and puts it back.";
  const told = causes.with(-1, { ...causes.at(-1)!, hint });
  return gaps.length > 0 ? told : [...told, ...faults];
}

function prove(task: ProofTask, analysis: Analysis<Program>): Proof | Obstacle {
  const { setup, family, limits, saved } = task;
  const model = new Model(setup, family), projections = new Projections(setup, limits);
  const programs = [false, true].map((backward) =>
    projections.interpreter(model.example, backward) as Program
  );
  const constants = new Set(
    [...programs.flatMap(smallConstants), ...model.kinds.flatMap(({ forms }) => forms)]
      .flatMap((value) => leavesOf(value)).filter((leaf) => leaf !== null && !isUnknown(leaf)),
  );
  const excluded = checkModel(model, projections, constants);
  const sides = (["int", "int⁻¹"] as const).map((name, i) =>
    new Side(name, programs[i], analysis, model.given, excluded)
  );
  const attempt = (renames: boolean): { search: Search; faults: readonly Fault[] } => {
    const lockstep = new Lockstep(model, sides, new Watch(limits), { folds: true, renames });
    const search = new Search(lockstep, [unknownStretch(0, SHAPE, false)], saved);
    return { search, faults: faultsOf(search, task) };
  };
  // Pairing variables as they first meet may pair the wrong ones, so equal names are tried first.
  let best = attempt(false);
  if (best.faults.length > 0 && best.search.cases.size <= task.maxCases) {
    const other = attempt(true);
    if (other.faults.length === 0 || other.search.done > best.search.done) best = other;
  }
  const { search, faults } = best, { lockstep } = search;
  if (faults.length > 0) {
    return {
      faults: saved ? faults : explained(search, faults),
      suspects: suspects(lockstep, constants),
    };
  }
  return {
    cases: [...search.cases],
    mirror: lockstep.mirror.labels(),
    alternative: model.involution,
    excluded,
    trivial: !lockstep.reachesExit,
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
