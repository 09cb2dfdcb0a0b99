import type { Plugin } from "../../mod.ts";

const plugin: Plugin<"inverter"> = {
  kind: "inverter",
  name: "rotating-inverter",
  summary: "Reverses the rules, then rotates them",
  language: "rtm",
  options: { properties: { by: { type: "integer", minimum: 0, default: 1 } } },
  async create({ by }, registry) {
    const inner = await registry.create("inverter", "rtm-inverter");
    return {
      invert(machine) {
        const inverse = inner.invert(machine) as { rules: unknown[] };
        const cut = inverse.rules.length - Number(by) % inverse.rules.length;
        return { ...inverse, rules: [...inverse.rules.slice(cut), ...inverse.rules.slice(0, cut)] };
      },
    };
  },
};

export default plugin;
