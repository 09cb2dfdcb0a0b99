import type { Resolved } from "./config/slots.ts";
import type * as contracts from "./contracts.ts";
import type { Language } from "./language.ts";
import type { Source } from "./places.ts";
import type { Prover } from "./proofs.ts";
import type { Registry } from "./registry.ts";

/** The contract of each kind of plugin. `P` is a program of its language, and `Q` of the other. */
export interface Contracts<P = unknown, Q = unknown> {
  /** For the slots L and R. */
  language: Language<P>;
  /** For the slots L-inv and R-inv. */
  inverter: contracts.Inverter<P>;
  /** For the slot L-int. */
  interpreter: contracts.Interpreter<Q, P>;
  /** For the slot R-spec. */
  specializer: contracts.Specializer<P>;
  /** For a specializer's use. */
  analysis: contracts.Analysis<P>;
  /** For improving programs and residuals. */
  optimizer: contracts.Optimizer<P>;
  /** For programs of a language that cannot be L, or that lowers to R. */
  translator: contracts.Lowering<P, Q>;
  /** For slots that name a file. */
  loader: contracts.Loader;
  /** For a file that an option names. */
  text: Source;
  /** For proving equation (1) of all programs. */
  prover: Prover;
}

/** A kind of plugin. */
export type Kind = keyof Contracts;

/** The values of a plugin's options, checked and with defaults filled in. */
export type Options = Readonly<Record<string, unknown>>;

/** The schema of one option: what TypeBox's `Type` builds, or the same JSON Schema written out. */
export interface OptionSchema {
  /** The JSON type. */
  readonly type?: string;
  /** The least number. */
  readonly minimum?: number;
  /** The greatest number. */
  readonly maximum?: number;
  /** The choices, if there are few. */
  readonly enum?: readonly unknown[];
  /** The value where the configuration gives none. */
  readonly default?: unknown;
  /** One sentence for lists and editors. */
  readonly description?: string;
  /** Makes the choices the plugins of this kind for the same language. */
  readonly plugin?: Kind;
  /** Makes the value the name of a file, which is registered as a plugin of this kind. */
  readonly file?: Kind;
  /** Makes a list of values one setting, and not a matrix. */
  readonly many?: boolean;
}

/** A program that comes with a language. */
export interface Example {
  /** What it does. */
  readonly summary: string;
  /** Its text, in the language's first format. */
  readonly text: string;
}

/** A named way to make something that fulfils a contract. */
export interface Plugin<K extends Kind = Kind> {
  /** Which contract it fulfils. */
  readonly kind: K;
  /** Unique within its kind. Only a file's name may stand once for each language. */
  readonly name: string;
  /** One line on what it is. */
  readonly summary: string;
  /** The language that it works on or, for an interpreter, is written in. Languages have none. */
  readonly language?: string;
  /** For an interpreter: the language that it runs. */
  readonly interprets?: string;
  /** For a translator: the language of its results. */
  readonly into?: string;
  /** For a translator: whether it takes every program, by making it keep what it would lose. */
  readonly embeds?: boolean;
  /** For a loader: the kind of what it makes. Its other members describe that too. */
  readonly loads?: Kind;
  /** For a language or a loader: its file extensions, without dots, the usual one first. */
  readonly formats?: readonly string[];
  /** For a language that shares a format with another: whether a text looks like its own. */
  recognizes?(source: Source, format: string): boolean;
  /** For a language: built-in programs by name, the default first. */
  readonly examples?: Readonly<Record<string, Example>>;
  /** Its text, if it is a program that people may copy and change, or a way to load that text. */
  readonly source?: Source | (() => Promise<Source>);
  /** An object schema, such as `Type.Object({ … })`. */
  readonly options?: { readonly properties: Readonly<Record<string, OptionSchema>> };
  /** Import heavy libraries here, so that only its users load them. `config` has the other slots. */
  create(
    options: Options,
    registry: Registry,
    config?: Resolved,
  ): Contracts[K] | Promise<Contracts[K]>;
}

/** The options, with the plugin's defaults for those that are left out. */
export function withDefaults(plugin: Plugin, options: Options): Options {
  const defaults = Object.entries(plugin.options?.properties ?? {})
    .filter(([, schema]) => schema.default !== undefined)
    .map(([name, schema]) => [name, schema.default]);
  return { ...Object.fromEntries(defaults), ...options };
}

/** A plugin's text, if it has one. */
export async function sourceOf(plugin?: Plugin): Promise<Source | undefined> {
  return typeof plugin?.source === "function" ? await plugin.source() : plugin?.source;
}
