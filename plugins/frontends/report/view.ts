/** What the parts of a page are made with. */
import type { Limits, Registry } from "../../kit/mod.ts";
import type { Result } from "../shared/experiments.ts";
import { type Html, type Id, markup } from "../shared/html.ts";
import { shellWord } from "../shared/shell.ts";
import { varying } from "../shared/tables.ts";
import type { State } from "./state.ts";

/** How Volte was started. */
export interface Invocation {
  /** The flags that give another command the same configuration. */
  readonly flags: readonly string[];
  /** The flags of `volte experiment` that add samples. */
  readonly samples?: readonly string[];
  /** The paths of the plugin modules. */
  readonly plugins: readonly string[];
}

export interface View extends Invocation {
  readonly registry: Registry;
  readonly limits: Limits;
  readonly id: Id;
  /** Absent in an exported page. */
  readonly state?: State;
}

/** A result with the settings that single it out in its matrix. */
export interface Row {
  readonly result: Result;
  readonly number: number;
  readonly settings: readonly string[];
}

export function rowsOf(results: readonly Result[]): Row[] {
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
export function narrowed(view: View, { settings }: Row): View {
  return { ...view, flags: [...view.flags, ...setFlags(settings)] };
}

export function command(...words: readonly string[]): string {
  return ["volte", ...words].map(shellWord).join(" ");
}

/** A program's name as a command takes it. */
export function operand(name: string): string {
  return name.startsWith("-") ? `./${name}` : name;
}

/** Tells how to get the programs of which the page holds only a part. */
export function whereWhole({ program }: Result, { flags, samples = [] }: View): Html {
  const line = command("experiment", operand(program), ...flags, ...samples, "--out", "results");
  return markup`<code>${line}</code> writes every program whole.`;
}
