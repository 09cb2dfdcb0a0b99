/** The reader's settings, on top of the server's own configurations. */
import {
  choicesIn,
  type Config,
  type Plugin,
  pluginIn,
  type Registry,
  type Slot,
  SLOTS,
  slots,
} from "../../../kit/mod.ts";
import { firstCombination } from "../../shared/programs.ts";
import { parseSetting, withSetting } from "../../shared/settings.ts";
import { EDITED, type Setting } from "../state.ts";

/** A plugin is set before its options. */
export function configure(
  configs: readonly Config[],
  settings: readonly Setting[],
  registry: Registry,
): Config[] {
  const ordered = settings.toSorted(([a], [b]) => +a.includes(".") - +b.includes("."));
  return configs.map((config) =>
    ordered.reduce((c, [key, value]) => withSetting(c, key, parseSetting(value), registry), config)
  );
}

/** Settings that undo the server's own choices for another language. */
export function switchingTo(L: string, configs: readonly Config[], registry: Registry): Setting[] {
  const usual = !firstCombination(configs, registry, L) && firstCombination([{}], registry, L);
  if (!usual) return [];
  const all = slots.map((slot): Setting => [slot, usual[slot].use]);
  const least = all.filter(([slot]) => slot.startsWith("L"));
  return firstCombination(configure(configs, least, registry), registry, L) ? least : all;
}

/**
 * The settings that apply to a program of the language `L`, and those that are for other plugins.
 * What applies to no plugin at all is kept, since it is a mistake to report.
 */
export function applying(
  settings: readonly Setting[],
  L: string,
  configs: readonly Config[],
  registry: Registry,
): { kept: Setting[]; dropped: Setting[] } {
  // Beside an edited interpreter, L is the language that it was written for.
  const before = new Map(settings).get("L") ?? L;
  const fits = (slot: Slot, name: string): boolean =>
    name === EDITED
      ? before === L
      : !pluginIn(slot, name, {}, registry) || pluginIn(slot, name, { L }, registry) !== undefined;
  const plugins = new Map(
    settings.filter(([key]) => key in SLOTS)
      .map(([key, value]) => [key, value.split(",").filter((name) => fits(key as Slot, name))]),
  );
  const held = (slot: Slot): unknown[] =>
    plugins.get(slot)?.length
      ? plugins.get(slot)!
      : configs.flatMap((config) => choicesIn(config, slot)).flatMap(({ use }) => use);
  const applies = (key: string): boolean => {
    const [slot, option] = key.split(".") as [Slot, string];
    const owners: Plugin[] = registry.all(SLOTS[slot]).filter(({ options }) =>
      options?.properties[option]
    );
    return owners.length === 0 ||
      held(slot).some((name) =>
        name === EDITED
          ? registry.all("loader").some((p) => p.interprets === L && p.options?.properties[option])
          : owners.includes(pluginIn(slot, name as string | undefined, { L }, registry)!)
      );
  };
  const kept = settings.flatMap(([key, value]): Setting[] => {
    const names = plugins.get(key);
    if (!names) return applies(key) ? [[key, value]] : [];
    return names.length > 0 && key !== "L" ? [[key, names.join(",")]] : [];
  });
  const dropped = settings.filter(([key]) => key !== "L" && !new Map(kept).has(key));
  return { kept, dropped };
}
