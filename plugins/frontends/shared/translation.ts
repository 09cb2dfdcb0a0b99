/** Programs in another language than they were written in. */
import {
  type Annotation,
  checkedProgram,
  type Limits,
  type Options,
  type Place,
  type Plugin,
  type Registry,
  type Store,
} from "../../kit/mod.ts";
import type { Subject } from "./programs.ts";

/** A program in another language, and the ways there and back. */
export interface Translation extends Subject {
  /** An input of the original as this program takes it. */
  inputFor(input: Store): Store;
  /** An output of this program as the original gives it. */
  outputOf(output: Store): Store;
  /** This program's binding times, in the text of the original if that can be done. */
  annotationOf?(annotation: Annotation): Annotation;
  /** What its user must know. */
  readonly note?: string;
}

/** The translator from a language that embeds or, without `embeds`, that does not. */
export function translatorFrom(
  language: string,
  embeds: boolean,
  registry: Registry,
): Plugin<"translator"> | undefined {
  return registry.serving("translator", language, (plugin) => Boolean(plugin.embeds) === embeds);
}

/** A program with each `at` changed. Values hold no places, and may be long. */
function withPlaces(part: unknown, change: (at: Place) => Place | undefined): unknown {
  if (Array.isArray(part)) return part.map((item) => withPlaces(item, change));
  if (part?.constructor !== Object || "hd" in (part as object)) return part;
  return Object.fromEntries(
    Object.entries(part).map(([key, value]) => [
      key,
      key === "at" ? value && change(value) : withPlaces(value, change),
    ]),
  );
}

/** The translation of a program, checked. It serves `inputs` as well as the program's own. */
export async function translated(
  { name, program }: Subject,
  plugin: Plugin<"translator">,
  registry: Registry,
  { limits, inputs = [], options }: {
    limits: Limits;
    inputs?: readonly Store[];
    options?: Options;
  },
): Promise<Translation> {
  const { translate, translateInput, translateOutput, sourcePlace, annotate, note } = await registry
    .create("translator", plugin, options);
  const language = await registry.create("language", plugin.into!);
  const made = translate(program, inputs, limits);
  const placed = sourcePlace ? withPlaces(made, (at) => sourcePlace(program, at)) : made;
  return {
    name,
    languageName: plugin.into!,
    language,
    program: checkedProgram(language, placed, plugin.name),
    inputFor: (input) => translateInput(program, input),
    outputOf: (output) => translateOutput?.(program, output) ?? output,
    annotationOf: annotate && ((annotation) => annotate(program, annotation)),
    note,
  };
}
