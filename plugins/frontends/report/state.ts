/** What a page shows, and the address that holds it. */
import { createHash } from "node:crypto";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { slots, type Source } from "../../kit/mod.ts";

/** The most that a request may send, and that a text in an address may unpack to. */
export const MOST_BYTES = 2 * 2 ** 20;

/** The choice for L-int that stands for the text in the interpreter's box. */
export const EDITED = "edited";

/** A program's text. */
export interface ProgramText extends Source {
  readonly format: string;
  /** The state to start in, as `--start` names it. */
  readonly start?: string;
}

/** The stepper runs the machine that p embeds, p, p⁻¹ on what p leaves, or p⁻¹ on the input. */
const DIRECTIONS = ["given", "forward", "undo", "backward"] as const;
export type Direction = typeof DIRECTIONS[number];

/** A slot or an option, as `--set` writes it. */
export type Setting = readonly [key: string, value: string];

export interface State {
  /** The name of a built-in program; never that of a file. */
  readonly program?: string;
  /** A machine that the reader typed, its format, and the state to start in. */
  readonly machine?: string;
  readonly format?: string;
  readonly start?: string;
  /** An interpreter that the reader edited. */
  readonly interpreter?: string;
  readonly settings: readonly Setting[];
  /** The stepper's input: tapes, or one store. Without it, the program's own. */
  readonly input?: readonly string[];
  readonly direction?: Direction;
  /** The step that the stepper opens at. */
  readonly step?: number;
  /** Set where the state is too large for an address, so that the server keeps it. */
  readonly kept?: boolean;
}

/** A short name for some data, whichever line breaks a browser has given its texts. */
export function digest(data: unknown): string {
  const text = JSON.stringify(data).replace(/\\r(\\n)?/g, "\\n");
  return createHash("sha256").update(text).digest("hex").slice(0, 20);
}

/** A text that a form sends as it is, and an address packed. */
function textIn(fields: URLSearchParams, name: string): string | undefined {
  const packed = fields.get(name[0]);
  if (packed === null) return fields.get(name)?.replaceAll("\r\n", "\n");
  const bytes = Uint8Array.fromBase64(packed, { alphabet: "base64url" });
  return inflateRawSync(bytes, { maxOutputLength: MOST_BYTES }).toString();
}

function packed(name: string, text?: string): string[][] {
  return text === undefined ? [] : [[name[0], deflateRawSync(text).toString("base64url")]];
}

/** Whether a form's input was typed for this machine: earlier, or just now beside its text. */
function isMeantFor(machine: string | undefined, fields: URLSearchParams): boolean {
  if (!fields.has("shown")) return true;
  if (machine === undefined || fields.has("counterexample")) return false;
  if (fields.get("shown") !== digest(fields.getAll("input"))) return true;
  // Whoever edits a rule and presses a button beside the typed input means that input.
  return fields.has("run") ? fields.has("typed-for") : fields.get("typed-for") === digest(machine);
}

/** Reads an address or a form. Only slots can be set: `plugins` and `programs` name files, and are ignored. */
export function readState(fields: URLSearchParams): State {
  const program = fields.get("program") ?? undefined, input = fields.getAll("input");
  // A button that names a program, or holds one, goes before the text in the box.
  const machine = program === undefined
    ? textIn(fields, "counterexample") ?? textIn(fields, "machine")
    : undefined;
  const [run, step] = (fields.get("run") ?? "").split(".");
  const edited = fields.get("L-int")?.split(",").includes(EDITED);
  return {
    program,
    machine,
    format: fields.get("format") ?? undefined,
    start: fields.get("start")?.trim() || undefined,
    interpreter: edited ? textIn(fields, "interpreter") : undefined,
    settings: [...new Map(fields)].filter(([key, value]) =>
      value !== "" && slots.some((slot) => slot === key.split(".")[0])
    ),
    input: input.length > 0 && isMeantFor(machine, fields) ? input : undefined,
    direction: DIRECTIONS.find((direction) => direction === run),
    step: Math.max(Math.floor(Number(step)) || 0, 0),
  };
}

export function addressOf(state: State): string {
  const { program, machine, format, start, interpreter, settings, direction, step } = state;
  const query = `${new URLSearchParams([
    ...program !== undefined ? [["program", program]] : [],
    ...settings.map(([key, value]) => [key, value]),
    ...(state.input ?? []).map((text) => ["input", text]),
    ...direction ? [["run", step ? `${direction}.${step}` : direction]] : [],
    ...machine !== undefined && format ? [["format", format]] : [],
    ...machine !== undefined && start ? [["start", start]] : [],
    ...packed("machine", machine),
    ...packed("interpreter", interpreter),
  ])}`;
  return query ? `/?${query}` : "/";
}
