import { difference, VolteError } from "../../../kit/mod.ts";
import { loweredUnless } from "../../shared/lowering.ts";
import type { Definition } from "../command.ts";
import { differenceLines, differenceObject } from "../difference.ts";
import { programNamed } from "../session.ts";

export const compare: Definition = {
  operands: "A B",
  summary: "tell whether two programs are textually equivalent",
  examples: ["compare inc dec"],
  async run(session, names) {
    const written = [await programNamed(session, names[0]), await programNamed(session, names[1])];
    const alike = written[0].languageName === written[1].languageName;
    const [a, b] = await Promise.all(
      written.map((subject) => loweredUnless(alike, subject, session.registry, session.limits)),
    );
    if (a.languageName !== b.languageName) {
      throw new VolteError({
        message: `${a.name} is in ${a.languageName}, but ${b.name} is in ${b.languageName}`,
      });
    }
    const found = difference(a.language, a.program, b.program), { paint } = session.output;
    const lines = found
      ? [
        `${a.name} and ${b.name} are ${paint("red", "different")}:`,
        "",
        ...differenceLines([a.name, b.name], found, paint),
      ]
      : [`${a.name} and ${b.name} are ${paint("green", "textually equivalent")}.`];
    session.output.emit(
      () => `${lines.join("\n")}\n`,
      () => ({ equivalent: !found, difference: differenceObject(found) }),
    );
    return found ? 1 : 0;
  },
};
