/** What the parts of a page are made with. */
import type { Helpers, Limits, Registry } from "../../kit/mod.ts";
import type { Result } from "../shared/experiments.ts";
import { type Html, type Id, markup } from "../shared/html.ts";
import { formatOf } from "../shared/programs.ts";
import { shellWord } from "../shared/shell.ts";
import { varying } from "../shared/tables.ts";
import type { ProgramText, State } from "./state.ts";

/** How Volte was started. */
export interface Invocation {
  /** The flags that give another command the same configuration. */
  readonly flags: readonly string[];
  /** The flags that read the program in the same way. */
  readonly reading?: readonly string[];
  /** The flags of `volte experiment` that add samples. */
  readonly samples?: readonly string[];
  /** The paths of the plugin modules. */
  readonly plugins: readonly string[];
  readonly helpers?: Helpers;
}

export interface View extends Invocation {
  readonly registry: Registry;
  readonly limits: Limits;
  readonly id: Id;
  /** Absent in an exported page. */
  readonly state?: State;
}

/** A result with the settings that single it out in its matrix. */
export interface MatrixRow {
  readonly result: Result;
  readonly number: number;
  readonly settings: readonly string[];
}

export function rowsOf(results: readonly Result[]): MatrixRow[] {
  const { columns, rows } = varying(results.map(({ config }) => config));
  return results.map((result, i) => ({
    result,
    number: i + 1,
    settings: columns.flatMap((key, c) => rows[i][c] === undefined ? [] : `${key}=${rows[i][c]}`),
  }));
}

export function setFlags(settings: readonly string[]): string[] {
  return settings.flatMap((setting) => ["--set", setting]);
}

/** The view whose commands are about one row. */
export function narrowed(view: View, { settings }: MatrixRow): View {
  return { ...view, flags: [...view.flags, ...setFlags(settings)] };
}

export function command(...words: readonly string[]): string {
  return ["volte", ...words].map(shellWord).join(" ");
}

/** The flags that a text needs to be read as it was here. */
export function readingFlags({ name, format, start }: Partial<ProgramText>): string[] {
  return [
    ...format && format !== formatOf(name ?? "") ? ["--format", format] : [],
    ...start ? [`--start=${start}`] : [],
  ];
}

/** Programs as a command takes them. */
export function operands(names: Iterable<string>, { reading = [] }: Invocation): string[] {
  return [...[...names].map((name) => name.startsWith("-") ? `./${name}` : name), ...reading];
}

/** Tells how to get the programs of which the page holds only a part. */
export function whereWhole({ program }: Result, view: View): Html {
  const { flags, samples = [] } = view, named = operands([program], view);
  const line = command("experiment", ...named, ...flags, ...samples, "--out", "results");
  return markup`<code>${line}</code> writes every program whole.`;
}
