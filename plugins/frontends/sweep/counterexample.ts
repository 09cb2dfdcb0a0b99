import { complaint, shrunk } from "../shared/counterexamples.ts";
import { commented } from "../shared/programs.ts";
import { settingsOf } from "../shared/settings.ts";
import type { Examiner } from "./examiner.ts";
import type { Witness } from "./tally.ts";

/** The witness with its texts. It is made smaller for as long as it shows what it showed. */
export function withTexts(witness: Witness, examiner: Examiner): Witness {
  const { judge, machines, setup: { L, config } } = examiner;
  /** What is amiss with a machine, if that is what was amiss with the witness. */
  const finding = (machine: unknown): string | undefined => {
    if (witness.halts && !examiner.halts(machine)) return undefined;
    const texts = judge.texts(machine);
    if (witness.wrong) return complaint(judge.behaviour(texts));
    return texts.difference && "The residuals differ.";
  };
  const settings = [...settingsOf(config)].map((setting) => setting.join("=")).join(" ");
  const file = (machine: unknown): string => {
    const about = finding(machine) ?? "It did not happen twice.";
    return commented(L, `${about}\nConfiguration: ${settings}\n`) + L.print(machine);
  };
  const whole = machines.at(witness.index);
  return { ...witness, text: file(shrunk(L, whole, finding)), whole: file(whole) };
}
