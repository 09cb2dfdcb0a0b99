import { blame, blamed } from "./blame.ts";
import type { Analysis, Interpreter, Inverter, Optimizer, Specializer } from "./contracts.ts";
import { VolteError } from "./errors.ts";
import type { Language } from "./language.ts";

/** The contract that each kind of plugin fulfils. */
export interface Contracts {
  /** For the slots L and R. */
  language: Language;
  /** For the slots L-inv and R-inv. */
  inverter: Inverter;
  /** For the slot L-int. */
  interpreter: Interpreter;
  /** For the slot R-spec. */
  specializer: Specializer;
  /** For a specializer's use. */
  analysis: Analysis;
  /** For the `optimize` command. */
  optimizer: Optimizer;
}

/** A kind of plugin. */
export type Kind = keyof Contracts;

/** The values of a plugin's options, checked and with defaults filled in. */
export type Options = Readonly<Record<string, unknown>>;

/**
 * The schema of one option: what TypeBox's `Type` builds, or the same JSON Schema written out,
 * which TypeBox checks and infers types from alike.
 */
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
  /** One sentence for `volte plugins` and editors. */
  readonly description?: string;
  /** Makes the choices the registered plugins of this kind. */
  readonly plugin?: Kind;
}

/** A program that comes with a language. */
export interface Example {
  /** What it does. */
  readonly summary: string;
  /** Its text, in the language's first format. */
  readonly text: string;
}

/** A named occupant for a slot. */
export interface Plugin<K extends Kind = Kind> {
  /** Which contract it fulfils. */
  readonly kind: K;
  /** Unique within its kind. */
  readonly name: string;
  /** One line for `volte plugins`. */
  readonly summary: string;
  /** The language that it works on or, for an interpreter, is written in. Languages have none. */
  readonly language?: string;
  /** For an interpreter: the language that it runs. */
  readonly interprets?: string;
  /** For a language: its file extensions, without dots, the usual one first. */
  readonly formats?: readonly string[];
  /** For a language: built-in programs by name, the default first. */
  readonly examples?: Readonly<Record<string, Example>>;
  /** An object schema, such as `Type.Object({ … })`. */
  readonly options?: { readonly properties: Readonly<Record<string, OptionSchema>> };
  /** Makes the occupant. Import heavy libraries here, so that only its users load them. */
  create(options: Options, registry: Registry): Contracts[K] | Promise<Contracts[K]>;
}

/** The methods that an occupant of each kind must have. */
const METHODS: Readonly<Record<Kind, readonly string[]>> = {
  language: ["parse", "print", "check", "run", "canonical"],
  inverter: ["invert"],
  interpreter: ["programFor", "encode"],
  specializer: ["generate"],
  analysis: ["divide"],
  optimizer: ["optimize"],
};
const KINDS = Object.keys(METHODS);

/** The plugins that a configuration can name. The first that fits a slot is its default. */
export class Registry {
  readonly #plugins: Plugin[] = [];

  /** Adds plugins; built-in ones come this way too. */
  register(...plugins: readonly Plugin[]): this {
    for (const plugin of plugins) {
      const valid = KINDS.includes(plugin?.kind) && typeof plugin.name === "string" &&
        typeof plugin.create === "function";
      if (!valid) {
        throw new VolteError({
          message: `the plugin ${plugin?.name ?? "without a name"} is malformed`,
          hint: `A plugin has a name, a create function and a kind: ${KINDS.join(", ")}.`,
        });
      }
      if (this.all(plugin.kind).some(({ name }) => name === plugin.name)) {
        throw new VolteError({ message: `the ${plugin.kind} ${plugin.name} is registered twice` });
      }
      this.#plugins.push(plugin);
    }
    return this;
  }

  /** The plugins of a kind, in the order of registration. */
  all<K extends Kind>(kind: K): Plugin<K>[] {
    return this.#plugins.filter((plugin): plugin is Plugin<K> => plugin.kind === kind);
  }

  /** The plugin of that name; the error for an unknown one lists the choices. */
  get<K extends Kind>(kind: K, name: string): Plugin<K> {
    const choices = this.all(kind);
    const plugin = choices.find((choice) => choice.name === name);
    if (plugin) return plugin;
    throw new VolteError({
      message: `there is no ${kind} named ${JSON.stringify(name)}`,
      hint: `Choose from ${choices.map((choice) => choice.name).join(", ")}.`,
    });
  }

  /** Makes a plugin's occupant. Options that are left out take their defaults. */
  async create<K extends Kind>(
    kind: K,
    name: string,
    options: Options = {},
  ): Promise<Contracts[K]> {
    const plugin = this.get(kind, name);
    try {
      const occupant = await plugin.create(withDefaults(plugin, options), this);
      const lacking = METHODS[kind].filter((method) =>
        typeof Reflect.get(occupant ?? {}, method) !== "function"
      );
      if (lacking.length === 0) return blamed(name, occupant);
      throw new VolteError({
        message: `the plugin ${name} is no ${kind}: what it creates lacks ${lacking.join(", ")}`,
      });
    } catch (error) {
      throw blame(name, error);
    }
  }
}

export function withDefaults(plugin: Plugin, options: Options): Options {
  const defaults = Object.entries(plugin.options?.properties ?? {})
    .filter(([, schema]) => schema.default !== undefined)
    .map(([name, schema]) => [name, schema.default]);
  return { ...Object.fromEntries(defaults), ...options };
}
