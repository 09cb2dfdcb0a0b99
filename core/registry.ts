import { HELPERS, type Helpers, type Resolved } from "./config/slots.ts";
import { VolteError } from "./errors.ts";
import { guarded, pluginError } from "./guard.ts";
import { type Contracts, type Kind, type Options, type Plugin, withDefaults } from "./plugin.ts";

/** The methods that each contract requires. */
const METHODS: Readonly<Record<Kind, readonly string[]>> = {
  language: ["parse", "print", "check", "run", "canonical"],
  inverter: ["invert"],
  interpreter: ["programFor", "encode"],
  specializer: ["generate"],
  analysis: ["divide"],
  optimizer: ["optimize"],
  translator: ["translate", "translateInput"],
  loader: ["load"],
  text: [],
  prover: ["prove"],
};
const KINDS = Object.keys(METHODS);

/** The plugins that a configuration can name. The first that fits a slot is its default. */
export class Registry {
  readonly #plugins: Plugin[] = [];

  /** Adds plugins; built-in ones come this way too. */
  register(...plugins: readonly Plugin[]): this {
    for (const plugin of plugins) {
      const { kind, name, create, source } = plugin ?? {};
      if (!KINDS.includes(kind) || typeof name !== "string" || typeof create !== "function") {
        throw new VolteError({
          message: `the plugin ${name ?? "without a name"} is malformed`,
          hint: `It needs a name, a create function and a kind: ${KINDS.join(", ")}.`,
        });
      }
      if (name !== source?.name && this.all(kind).some((other) => other.name === name)) {
        throw new VolteError({ message: `the ${kind} ${name} is registered twice` });
      }
      this.#plugins.push(plugin);
    }
    return this;
  }

  /** The plugins of a kind, or all, in the order of registration. */
  all<K extends Kind>(kind?: K): Plugin<K>[] {
    return this.#plugins.filter((plugin): plugin is Plugin<K> => !kind || plugin.kind === kind);
  }

  /** The plugin of a kind that serves a language: the last one that fits. */
  serving<K extends Kind>(
    kind: K,
    language: string | undefined,
    fits: (plugin: Plugin<K>) => boolean = () => true,
  ): Plugin<K> | undefined {
    return this.all(kind).findLast((plugin) => plugin.language === language && fits(plugin));
  }

  /** A registry in which the plugins that a configuration names come last, and so serve. */
  choosing(helpers: Helpers): Registry {
    const chosen = HELPERS.flatMap((kind) => {
      const name = helpers[kind];
      return name === undefined ? [] : this.get(kind, name);
    });
    const others = this.#plugins.filter((plugin) => !chosen.some((own) => own === plugin));
    return new Registry().register(...others, ...chosen);
  }

  /** The plugin of that name; the error for an unknown one lists the choices. */
  get<K extends Kind>(kind: K, name: string): Plugin<K> {
    const plugin = this.all(kind).find((choice) => choice.name === name);
    if (plugin) return plugin;
    throw new VolteError({
      message: `there is no ${kind} named ${JSON.stringify(name)}`,
      hint: `Choose from ${this.all(kind).map((choice) => choice.name).join(", ")}.`,
    });
  }

  /** Makes what a plugin stands for. Options that are left out take their defaults. */
  async create<K extends Kind>(
    kind: K,
    choice: string | Plugin<K>,
    options: Options = {},
    config?: Resolved,
  ): Promise<Contracts[K]> {
    const plugin = typeof choice === "string" ? this.get(kind, choice) : choice, { name } = plugin;
    try {
      const made = await plugin.create(withDefaults(plugin, options), this, config);
      const lacking = METHODS[kind].filter((key) =>
        typeof Reflect.get(made ?? {}, key) !== "function"
      );
      if (lacking.length === 0) return guarded(name, made);
      throw new VolteError({
        message: `the plugin ${name} is no ${kind}: what it creates lacks ${lacking.join(", ")}`,
      });
    } catch (error) {
      throw pluginError(name, error);
    }
  }
}
