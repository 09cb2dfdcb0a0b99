/** The specializers of ARL. */

import {
  type Analysis,
  defaultLimits,
  type Optimizer,
  type Options,
  type Plugin,
  type Registry,
  type Specializer,
  type Static,
} from "../../../core/mod.ts";
import type { Program } from "../mod.ts";
import { annotate } from "./annotate.ts";
import { divide, generate } from "./specialize.ts";
import { generateTrivial } from "./trivial.ts";

const options = {
  type: "object",
  required: ["bta", "optimize", "growth"],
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
} as const;

async function offline(settings: Options, registry: Registry): Promise<Specializer<Program>> {
  const { bta, optimize, growth } = settings as Static<typeof options>;
  const analysis = await registry.create("analysis", bta) as Analysis<Program>;
  const optimizer = optimize &&
    await registry.create("optimizer", "arl-optimizer") as Optimizer<Program>;
  return {
    generate(program, given, dynamic = []) {
      const extension = generate(analysis, growth, program, given, dynamic);
      if (!optimizer) return extension;
      return (store, limits = defaultLimits) => {
        const residual = extension(store, limits);
        return { ...residual, program: optimizer.optimize(residual.program, limits) };
      };
    },
    annotate: (program, given, dynamic = []) =>
      annotate(program, divide(analysis, program, given, dynamic)),
  };
}

export const plugins: readonly Plugin[] = [
  {
    kind: "specializer",
    name: "offline",
    summary: "Binding-time analysis, then a generating extension",
    language: "arl",
    options,
    create: offline,
  },
  {
    kind: "specializer",
    name: "trivial",
    summary: "Only fixes the static inputs: the baseline",
    language: "arl",
    create: () => ({ generate: generateTrivial }),
  },
];
