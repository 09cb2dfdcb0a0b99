/** Shows the binding times of a lowering in the text of its source. */
import { type Annotation, VolteError } from "../../kit/mod.ts";
import {
  declared,
  type Expression,
  partsOf,
  type Pattern,
  type Step,
  type Variable,
} from "../mod.ts";
import { marked, spansOf } from "../specializer/mod.ts";
import { lower } from "./lower.ts";
import { PartPrinter, print } from "./print.ts";
import { type Frame, spelling } from "./roles.ts";
import { Site } from "./site.ts";
import { type Binding, type Structured, variablesIn } from "./tree.ts";

/** Marks the largest parts that use static variables and no dynamic ones. */
class MarkingPrinter extends PartPrinter {
  constructor(readonly isStatic: (variable: Variable) => boolean) {
    super((text, e) => this.#mark(text, [e]));
  }

  override pattern(pattern: Pattern): string {
    return this.#mark(super.pattern(pattern), [pattern]);
  }

  override step(step: Step): string {
    return this.#mark(super.step(step), partsOf(step));
  }

  override binding(binding: Binding): string {
    return this.#mark(super.binding(binding), [binding.variable, binding.value]);
  }

  #mark(text: string, parts: readonly Expression[]): string {
    const variables = variablesIn(parts);
    return variables.length > 0 && variables.every(this.isStatic) ? marked(text) : text;
  }
}

/** What is passed leaves no trace in a step, so each argument is listed with its variable here. */
function argumentsIn(program: Structured): Variable[] {
  const frames = new Set<Frame | undefined>();
  for (const { from, steps, jump } of lower(program).blocks) {
    for (const part of [from, ...steps, jump]) {
      if (!(part?.at instanceof Site)) continue;
      const { role, scope } = part.at;
      frames.add(role.kind === "call" ? role.callee : scope.frame);
    }
  }
  for (const frame of frames) frames.add(frame?.outer);
  return [...frames].flatMap((frame) =>
    (frame?.call?.args ?? []).flatMap((arg) =>
      arg.kind === "variable" ? { ...arg, name: frame!.outer!.bound.get(arg.name) ?? arg.name } : []
    )
  );
}

/** A part of a procedure is static if it is so at every call. */
export function annotate(program: Structured, lowered: Annotation): Annotation {
  if (!lowered.uses) return lowered;
  const isStatic = (name: string): boolean => lowered.why(name).length === 0;
  const statics = new Map<string, boolean>();
  const uses = [
    ...lowered.uses(),
    ...argumentsIn(program).map((arg) => ({
      ...arg,
      static: statics.getOrInsertComputed(arg.name, isStatic),
    })),
  ];
  const byOffset = Map.groupBy(uses, ({ at }) => at?.offset);
  const printer = new MarkingPrinter(({ at }) =>
    byOffset.get(at?.offset)?.every((use) => use.static) ?? false
  );
  return {
    spans: spansOf(print(program, printer)),
    why(name) {
      const spelled = Map.groupBy(uses.filter(({ at }) => at), spelling);
      const meant = spelled.get(name)?.find((use) => !use.static);
      if (meant) return lowered.why(meant.name);
      if (declared(lower(program)).includes(name)) return lowered.why(name);
      if (spelled.has(name)) return [];
      const hint = `Choose from ${[...spelled.keys()].join(", ")}.`;
      throw new VolteError({ message: `there is no variable ${name}`, hint });
    },
  };
}
