import { pathToFileURL } from "node:url";
import { plugins as bta } from "./arl/bta/plugin.ts";
import { plugins as inverters } from "./arl/inverters/plugin.ts";
import { plugins as optimizer } from "./arl/optimizer/plugin.ts";
import { plugins as arl } from "./arl/plugin.ts";
import { plugins as prover } from "./arl/prover/plugin.ts";
import { plugins as self } from "./arl/self/plugin.ts";
import { plugins as specializer } from "./arl/specializer/plugin.ts";
import { plugins as structured } from "./arl/structured/plugin.ts";
import { plugins as janus } from "./janus/plugin.ts";
import { plugins as online } from "./janus/specializer/plugin.ts";
import { type Config, type Kind, type Plugin, Registry, VolteError } from "./kit/mod.ts";
import { plugins as counter } from "./machines/counter/plugin.ts";
import { plugins as ordinary } from "./machines/ordinary/plugin.ts";
import { plugins as rtm } from "./machines/rtm/plugin.ts";
import { plugins as store } from "./store/plugin.ts";

/** The plugins that come with Volte. Within a kind, defaults come first. */
export const builtins: readonly Plugin[] = [
  ...rtm,
  ...counter,
  ...arl,
  ...inverters,
  ...bta,
  ...specializer,
  ...optimizer,
  ...prover,
  ...self,
  ...structured,
  ...ordinary,
  ...store,
  ...janus,
  ...online,
];

/** A module's URL, given that or its path. */
export function moduleUrl(module: string): string {
  return /^[a-z]{2,}:/i.test(module) ? module : pathToFileURL(module).href;
}

/** What a plugin must declare besides its `language`. */
const DECLARATIONS: Partial<Record<Kind, (keyof Plugin)[]>> = {
  interpreter: ["interprets"],
  translator: ["into"],
  loader: ["loads", "formats"],
};

function checkDeclarations(plugin: Plugin): void {
  const { kind, name } = plugin;
  if (kind === "language") return;
  const lacking = ["language" as const, ...DECLARATIONS[kind] ?? []].filter((key) => !plugin[key]);
  if (lacking.length === 0) return;
  const message = `the ${kind} ${name} does not declare ${lacking.join(" and ")}`;
  throw new VolteError({ message, path: ["plugins"] });
}

/** A registry of the built-in plugins, and of those that the modules at these paths or URLs export. */
export async function createRegistry(modules: Config["plugins"] = []): Promise<Registry> {
  const registry = new Registry().register(...builtins);
  for (const url of new Set(modules.map(moduleUrl))) {
    const module = await import(url).catch((error: Error) => {
      throw new VolteError({
        message: `cannot load the plugin ${url}: ${error.message}`,
        path: ["plugins"],
      });
    });
    if (!module.default) {
      const hint = "Export a plugin, or a list of them, as the default.";
      throw new VolteError({
        message: `the plugin ${url} has no default export`,
        hint,
        path: ["plugins"],
      });
    }
    const plugins: Plugin[] = [module.default].flat();
    registry.register(...plugins);
    plugins.forEach(checkDeclarations);
  }
  return registry;
}
