/** Volte's own interpreter with a fault put in, as a plugin. */
import { definePlugin, load } from "../../mod.ts";

const CHANGES = {
  "swapped": (text) =>
    text.replace(/'(LEFT|RIGHT)/g, (word) => word === "'LEFT" ? "'RIGHT" : "'LEFT"),
  "exitless": (text) => text.replace("  Q ^= Final", "$&\n  assert('nil)"),
};

export default Object.entries(CHANGES).map(([name, change]) =>
  definePlugin({
    kind: "interpreter",
    name,
    summary: "",
    language: "arl",
    interprets: "rtm",
    async create(_, registry) {
      const { text } = registry.get("interpreter", "rtm-interpreter").source;
      const { program } = await load({ name: `${name}.rl`, text: change(text) });
      return {
        ...await registry.create("interpreter", "rtm-interpreter"),
        programFor: () => program,
      };
    },
  })
);
