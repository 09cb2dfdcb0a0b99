/** Settings, as `--set` and the web page write them: `L-inv.order=keep`. */
import {
  choicesIn,
  type Config,
  HELPERS,
  type Registry,
  type Resolved,
  type Slot,
  SLOTS,
  slots,
  VolteError,
} from "../../kit/mod.ts";

/** The values in a setting's text: names, numbers, true or false, parted by commas. */
export function parseSetting(text: string): unknown[] {
  return text.split(",").map((item) => item.trim())
    .map((item) => /^(true|false|-?(0|[1-9]\d*)(\.\d+)?)$/.test(item) ? JSON.parse(item) : item);
}

/** The configuration with a slot's plugin, or one option, replaced: `L-inv.order` and so on. */
export function withSetting(
  config: Config,
  key: string,
  values: readonly unknown[],
  registry: Registry,
): Config {
  const [slot, option = "use", ...rest] = key.split(".") as [Slot, ...string[]];
  if (key === "programs" || key === "plugins") return { ...config, [key]: values.map(String) };
  if (HELPERS.some((kind) => kind === key)) return { ...config, [key]: values.join() };
  if (!slots.includes(slot) || rest.length > 0) {
    throw new VolteError({
      message: `there is no setting ${JSON.stringify(key)}`,
      hint: `Write KEY or KEY.OPTION, where KEY is ${
        [...slots, ...HELPERS].join(", ")
      }, programs or plugins.`,
    });
  }
  const value = values.length === 1 ? values[0] : values;
  const takes = (use: unknown, name: string): boolean =>
    registry.all(SLOTS[slot]).some((plugin) =>
      (use === undefined || [use].flat().includes(plugin.name)) &&
      Object.hasOwn(plugin.options?.properties ?? {}, name)
    );
  const choices = choicesIn(config, slot);
  const changed = choices.map((choice) => {
    // A new plugin keeps the options that it has too; an option goes to the plugins that have it, if any does.
    if (option === "use") {
      return {
        ...Object.fromEntries(Object.entries(choice).filter(([name]) => takes(values, name))),
        use: value,
      };
    }
    return takes(choice.use, option) || !choices.some(({ use }) => takes(use, option))
      ? { ...choice, [option]: value }
      : choice;
  });
  return { ...config, [slot]: changed.length === 1 ? changed[0] : changed };
}

/** A resolved configuration's settings, by key. */
export function settingsOf(config: Resolved): Map<string, string> {
  return new Map(
    slots.flatMap((slot) =>
      Object.entries(config[slot]).map(([option, value]): [string, string] => [
        option === "use" ? slot : `${slot}.${option}`,
        `${value}`,
      ])
    ),
  );
}
