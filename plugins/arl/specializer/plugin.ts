import { defaultLimits, definePlugin, type Plugin, VolteError } from "../../kit/mod.ts";
import { checkValues } from "../mod.ts";
import { annotateProgram } from "./annotate.ts";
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
      const serving = registry.serving("optimizer", "arl")?.name ?? "arl-optimizer";
      const optimizer = optimize && await registry.create("optimizer", serving);
      return {
        generate(program, given, dynamic = []) {
          const extension = generate(analysis, growth, program, given, dynamic);
          return (store, limits = defaultLimits) => {
            checkValues(store);
            const residual = extension(store, limits);
            if (!optimizer) return residual;
            const program = optimizer.optimize(residual.program, limits);
            const reachesExit = residual.reachesExit && !optimizer.alwaysFails?.(program);
            return { ...residual, program, reachesExit };
          };
        },
        annotate: (program, given, dynamic = []) =>
          annotateProgram(program, divide(analysis, program, given, dynamic)),
        async compile(program, given, dynamic = []) {
          if (optimize && serving !== "arl-optimizer") {
            throw new VolteError({
              message: `a module can hold Volte's optimizer, but not ${serving}`,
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
