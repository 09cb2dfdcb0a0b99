/** What a page shows, and the address that holds it. */
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { type Config, type Registry, slots, type Source } from "../../kit/mod.ts";
import { parseSetting, withSetting } from "../shared/settings.ts";

/** The most that a request may send, and that an address may unpack to. */
export const MOST_BYTES = 2 * 2 ** 20;

/** A program's text. */
export interface ProgramText extends Source {
  readonly format: string;
}

/** The stepper runs p on its input, p⁻¹ on its input, or p⁻¹ on what p makes of its input. */
export type Direction = "forward" | "backward" | "undo";

export const MOST_PAGES = 99;

export interface State {
  /** The name of a built-in program; never that of a file. */
  readonly program?: string;
  /** A machine that the reader typed, and its format. */
  readonly machine?: string;
  readonly format?: string;
  /** Slots and their options, as `--set` writes them. */
  readonly settings: readonly (readonly [key: string, value: string])[];
  /** The stepper's input: tapes, or one store. Without it, the program's own. */
  readonly input?: readonly string[];
  readonly direction?: Direction;
  /** The stretch of steps that the stepper shows, from 0. */
  readonly page?: number;
}

/** Reads an address or a form. Only slots can be set: `plugins` and `programs` name files, and are ignored. */
export function readState(fields: URLSearchParams): State {
  const input = fields.getAll("input"),
    own = fields.getAll("own"),
    [direction, page] = (fields.get("run") ?? "").split(".");
  const packed = fields.get("m");
  const unpacked = packed &&
    inflateRawSync(Uint8Array.fromBase64(packed, { alphabet: "base64url" }), {
      maxOutputLength: MOST_BYTES,
    }).toString();
  return {
    program: fields.get("program") ?? undefined,
    machine: fields.get("machine")?.replaceAll("\r\n", "\n") ?? unpacked ?? undefined,
    format: fields.get("format") ?? undefined,
    settings: [...new Map(fields)].filter(([key, value]) =>
      value !== "" && slots.some((slot) => slot === key.split(".")[0])
    ),
    // A tape that the reader left as it was belongs to the old machine, not to the reader.
    input: input.some((text, i) => text !== own[i]) ? input : undefined,
    direction: direction === "backward" || direction === "undo" ? direction : "forward",
    page: Math.min(Math.max(Number(page) || 0, 0), MOST_PAGES),
  };
}

/** The fields of a state's address. */
function fieldsOf(
  { program, machine, format, settings, input = [], direction = "forward", page }: State,
): string[][] {
  return [
    ...program !== undefined ? [["program", program]] : [],
    ...settings.map(([key, value]) => [key, value]),
    ...input.map((text) => ["input", text]),
    ...page || direction !== "forward" ? [["run", page ? `${direction}.${page}` : direction]] : [],
    ...machine === undefined ? [] : [...format ? [["format", format]] : [], [
      "m",
      deflateRawSync(machine).toString("base64url"),
    ]],
  ];
}

export function addressOf(state: State): string {
  const query = `${new URLSearchParams(fieldsOf(state))}`;
  return query ? `/?${query}` : "/";
}

/** The server's own configurations, with a state's settings on top. A plugin comes before its options. */
export function configure(
  configs: readonly Config[],
  { settings }: State,
  registry: Registry,
): Config[] {
  const ordered = settings.toSorted(([a], [b]) => +a.includes(".") - +b.includes("."));
  return configs.map((config) =>
    ordered.reduce((c, [key, value]) => withSetting(c, key, parseSetting(value), registry), config)
  );
}
