import type { Static } from "npm:typebox@1.4.9";
import type { Contracts, Kind, OptionSchema, Plugin, Registry, Resolved } from "../../core/mod.ts";
import type { Programs } from "../programs.ts";

export type { Programs };

/** The schema of one option, written out or built by TypeBox. */
export type Schema = OptionSchema | { readonly "~kind": string };

/** The type of a language's programs, if it is built in. */
export type ProgramOf<Name> = Name extends keyof Programs ? Programs[Name] : unknown;

/**
 * The values of some options. One without a default may be missing. TypeBox's types do not show a
 * default, so of its options only an `Optional` one is taken for that.
 *
 * @ignore
 */
export type OptionValues<Schemas extends Record<string, Schema>> = {
  readonly [Name in keyof Schemas]:
    | Static<Schemas[Name]>
    | (Schemas[Name] extends { "~optional": true } ? undefined
      : Schemas[Name] extends { default: unknown } | { "~kind": unknown } ? never
      : undefined);
};

/** The registry as a plugin sees it that builds on other plugins of its own language. */
export type RegistryFor<P, Q> = {
  create<Name extends string>(
    kind: "language",
    name: Name,
    options?: object,
  ): Promise<Contracts<ProgramOf<Name>>["language"]>;
  create<K extends Kind>(kind: K, name: string, options?: object): Promise<Contracts<P, Q>[K]>;
} & Registry;

/** A plugin as `definePlugin` takes it. */
export type PluginDefinition<K extends Kind, S extends Record<string, Schema>, Name, Own, Other> =
  & Omit<Plugin<K>, "name" | "language" | "interprets" | "into" | "options" | "create">
  & {
    readonly name: Name;
    readonly language?: Own;
    readonly interprets?: Other;
    readonly into?: Other;
    readonly options?: { readonly properties: S };
    create(
      options: OptionValues<S>,
      registry: RegistryFor<ProgramOf<Own>, ProgramOf<Other>>,
      config?: Resolved,
    ): NoInfer<
      | Contracts<ProgramOf<K extends "language" ? Name : Own>, ProgramOf<Other>>[K]
      | Promise<Contracts<ProgramOf<K extends "language" ? Name : Own>, ProgramOf<Other>>[K]>
    >;
  };

/**
 * Returns the plugin as it is. TypeScript infers the types of its options from their schemas, and
 * the type of its programs from its `language`.
 */
export function definePlugin<
  K extends Kind,
  const S extends Record<string, Schema>,
  const Name extends string,
  const Own extends string = string,
  const Other extends string = string,
>(plugin: PluginDefinition<K, S, Name, Own, Other>): Plugin<K> {
  return plugin as unknown as Plugin<K>;
}
