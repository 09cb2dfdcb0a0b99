import { defaultLimits, definePlugin, type Plugin, VolteError } from "../../kit/mod.ts";
import { annotate } from "./annotate.ts";
import { compilerFor } from "./compiler.ts";
import { divide, generate } from "./specialize.ts";

export const plugins: readonly Plugin[] = [
  definePlugin({
    kind: "specializer",
    name: "offline",
    summary: "Binding-time analysis, then a generating extension",
    language: "arl",
    options: {
      properties: {
        bta: {
          type: "string",
          plugin: "analysis",
          default: "uniform",
          description: "The binding-time analysis.",
        },
        optimize: { type: "boolean", default: false, description: "Optimize each residual." },
        growth: {
          type: "integer",
          minimum: 1,
          default: 1000,
          description: "New values that a static variable may take at one dynamic test.",
        },
      },
    },
    async create({ bta, optimize, growth }, registry) {
      const analysis = await registry.create("analysis", bta);
      const last = registry.all("optimizer").findLast(({ language }) => language === "arl")?.name;
      const optimizer = optimize && await registry.create("optimizer", last ?? "arl-optimizer");
      return {
        generate(program, given, dynamic = []) {
          const extension = generate(analysis, growth, program, given, dynamic);
          if (!optimizer) return extension;
          return (store, limits = defaultLimits) => {
            const residual = extension(store, limits);
            const program = optimizer.optimize(residual.program, limits);
            const reachesExit = residual.reachesExit && !optimizer.alwaysFails?.(program);
            return { ...residual, program, reachesExit };
          };
        },
        annotate: (program, given, dynamic = []) =>
          annotate(program, divide(analysis, program, given, dynamic)),
        async compile(program, given, dynamic = []) {
          if (optimize && last !== "arl-optimizer") {
            throw new VolteError({
              message: `a module can hold Volte's optimizer, but not ${last}`,
            });
          }
          const division = divide(analysis, program, given, dynamic);
          const { moduleOf } = await import("./module.ts");
          return moduleOf(compilerFor(program, division, given, growth), optimize);
        },
      };
    },
  }),
  definePlugin({
    kind: "specializer",
    name: "trivial",
    summary: "Only fixes the static inputs: the baseline",
    language: "arl",
    create: async () => ({ generate: (await import("./trivial.ts")).generateTrivial }),
  }),
];
