/** Results in words, so that every front end says the same. */
import type { Behaviour } from "../../../core/experiment/behaviour.ts";
import { slots } from "../../../core/config/slots.ts";
import { counted, grouped } from "../../../core/errors.ts";
import type { Equation, Experiment } from "../../../core/experiment/experiment.ts";
import type { Resolved } from "../../../core/config/resolve.ts";
import type { Result } from "./programs.ts";

/** The sides of the paper's equations (1) and (2). */
export const EQUATIONS = [["spec(int, p⁻¹)", "spec(int⁻¹, p)"], [
  "spec(int, p)",
  "spec(int⁻¹, p⁻¹)",
]] as const;

/** Whether both equations hold, and nothing contradicted the simulator. */
export function holds(experiment: Experiment): boolean {
  return [experiment, experiment.alternative].every(({ equivalent, behaviour }) =>
    equivalent && behaviour.agrees
  );
}

/** One figure if both residuals share it, and otherwise both. */
export function both(futamura: number, inversion: number): string {
  return futamura === inversion
    ? grouped(futamura)
    : `${grouped(futamura)} and ${grouped(inversion)}`;
}

export function describeBehaviour(
  { mismatch, samples, halting, skipped }: Behaviour,
  undoing: boolean,
): string {
  if (mismatch) return mismatch;
  const rest = skipped > 0 ? `; ${counted(skipped, "sample")} ran too long to check` : "";
  if (samples === 0) {
    return `not checked: ${
      skipped > 0 ? `${counted(skipped, "sample")} ran too long` : "no sample halts"
    }`;
  }
  const failing = samples > halting ? `, ${samples - halting} of them failing` : "";
  return `residuals, interpreter and simulator ${undoing ? "undo p" : "agree"} on ${
    counted(samples, "sample")
  }${failing}${rest}`;
}

/** A configuration's settings as `--set` writes them. */
function settingsOf(config: Resolved): Map<string, string> {
  return new Map(
    slots.flatMap((slot) =>
      Object.entries(config[slot]).map((
        [option, value],
      ): [string, string] => [option === "use" ? slot : `${slot}.${option}`, `${value}`])
    ),
  );
}

/** A matrix as a table: a header, then a row for each result, led by the settings that vary. */
export function matrixRows(results: readonly Result[]): string[][] {
  const settings = results.map(({ config }) => settingsOf(config));
  const keys = [...new Set(settings.flatMap((own) => [...own.keys()]))]
    .filter((key) => new Set(settings.map((own) => own.get(key)).filter(Boolean)).size > 1)
    .sort((a, b) =>
      slots.findIndex((slot) => slot === a.split(".")[0]) -
      slots.findIndex((slot) => slot === b.split(".")[0])
    );
  const verdict = ({ equivalent }: Equation): string => equivalent ? "equivalent" : "different";
  return [
    ["program", ...keys, "(1)", "(2)", "behaviour", "blocks", "interpreter", "residual"],
    ...results.map((result, i) => {
      const { behaviour, alternative, futamura, inversion } = result, { cost } = behaviour;
      const checked = behaviour.samples + alternative.behaviour.samples > 0;
      return [
        result.program,
        ...keys.map((key) => settings[i].get(key) ?? "-"),
        verdict(result),
        verdict(alternative),
        !behaviour.agrees || !alternative.behaviour.agrees
          ? "wrong"
          : checked
          ? "same"
          : "unchecked",
        both(futamura.blocks, inversion.blocks),
        cost ? grouped(cost.interpreter) : "-",
        cost ? both(cost.futamura, cost.inversion) : "-",
      ];
    }),
  ];
}
