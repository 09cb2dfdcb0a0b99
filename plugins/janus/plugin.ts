import { definePlugin, type Plugin } from "../kit/mod.ts";

export const plugins: readonly Plugin[] = [
  definePlugin({
    kind: "language",
    name: "janus",
    summary: "Janus, in its current and its classic dialect",
    formats: ["ja", "janus", "j"],
    options: {
      properties: {
        procedure: { type: "string", default: "main", description: "The procedure to start in." },
        bits: {
          type: "integer",
          minimum: 1,
          maximum: 4096,
          description: "Makes int wrap as a signed number of so many bits.",
        },
        prime: {
          type: "integer",
          minimum: 2,
          maximum: Number.MAX_SAFE_INTEGER,
          description: "Makes int the field of this prime.",
        },
      },
    },
    create: async ({ procedure, bits, prime }) =>
      (await import("./mod.ts")).janus({ entry: procedure, bits, prime }),
  }),
  definePlugin({
    kind: "inverter",
    name: "janus-inverter",
    summary: "Reads each procedure from its end",
    language: "janus",
    create: async () => ({ invert: (await import("./mod.ts")).invert }),
  }),
];
