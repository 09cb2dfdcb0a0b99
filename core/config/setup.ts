import { VolteError } from "../errors.ts";
import { type Contracts, withDefaults } from "../plugin.ts";
import type { Registry } from "../registry.ts";
import { checkConfig } from "./check.ts";
import { pluginIn } from "./resolve.ts";
import { type Resolved, type Slot, SLOTS, slots } from "./slots.ts";

/** What fills the six slots, and the configuration that it was made from. */
export type Setup = { readonly [S in Slot]: Contracts[typeof SLOTS[S]] } & { config: Resolved };

/** Makes what fills one slot. */
export async function createSlot<S extends Slot>(
  slot: S,
  config: Resolved,
  registry: Registry,
): Promise<Setup[S]> {
  const { use, ...options } = config[slot];
  const plugin = pluginIn(slot, use, { L: config.L.use, R: config.R.use }, registry);
  if (!plugin) {
    throw new VolteError({
      message: `${use} does not fit L ${config.L.use} and R ${config.R.use}`,
    });
  }
  const defaults = withDefaults(plugin, {});
  const changed = Object.entries(options).filter(([key, value]) => value !== defaults[key]);
  await checkConfig({ [slot]: { use, ...Object.fromEntries(changed) } }, registry);
  return await registry.create(SLOTS[slot], plugin, options, config) as Setup[S];
}

/** Fills all slots. A worker can be sent `config`, and make the same setup from it. */
export async function createSetup(config: Resolved, registry: Registry): Promise<Setup> {
  const made = slots.map(async (slot) => [slot, await createSlot(slot, config, registry)]);
  return { config, ...Object.fromEntries(await Promise.all(made)) };
}

/** A slot and its plugin, for messages. */
export function nameIn({ config }: Setup, slot: Slot): string {
  return `${slot} ${config[slot].use}`;
}
