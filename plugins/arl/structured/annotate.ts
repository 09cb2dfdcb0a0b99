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
import { type Frame, type Scope, spelling } from "./roles.ts";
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

/** Arguments, and some local variables, stand in no step. These are all, by their lowered names. */
function mentionsIn(program: Structured): Variable[] {
  const scopes = new Set<Scope>(), frames = new Set<Frame>();
  for (const { from, steps, jump } of lower(program).blocks) {
    for (const part of [from, ...steps, jump]) {
      if (!(part?.at instanceof Site)) continue;
      scopes.add(part.at.scope);
      if (part.at.role.kind === "call") frames.add(part.at.role.callee);
    }
  }
  for (const { frame, outer } of scopes) frames.add(frame), outer && scopes.add(outer);
  for (const { outer } of frames) outer && frames.add(outer);
  const passed = [...frames].flatMap(({ call, outer }) =>
    (call?.args ?? []).filter((arg) => arg.kind === "variable")
      .map((arg) => ({ ...arg, name: outer!.bound.get(arg.name) ?? arg.name }))
  );
  return [...passed, ...[...scopes].flatMap(({ variables, outer }) => outer ? variables : [])];
}

/** A part of a procedure is static if it is so at every call. */
export function annotate(program: Structured, lowered: Annotation): Annotation {
  if (!lowered.uses) return lowered;
  const names = new Set(declared(lower(program)));
  const isStatic = (name: string): boolean => !names.has(name) || lowered.why(name).length === 0;
  const statics = new Map<string, boolean>();
  const inSteps = lowered.uses(), offsets = new Set(inSteps.map(({ at }) => at?.offset));
  const uses = inSteps.concat(
    mentionsIn(program).filter(({ at }) => !offsets.has(at?.offset))
      .map((own) => ({ ...own, static: statics.getOrInsertComputed(own.name, isStatic) })),
  );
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
      if (names.has(name)) return lowered.why(name);
      if (spelled.has(name)) return [];
      const hint = `Choose from ${[...spelled.keys()].join(", ")}.`;
      throw new VolteError({ message: `there is no variable ${name}`, hint });
    },
  };
}
