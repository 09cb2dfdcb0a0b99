import type { Limits, Registry, Resolved, Result } from "../../core/mod.ts";
import { markup } from "./html.ts";
import { page, reproduction } from "./page.ts";
import { sections } from "./sections.ts";

/** The distinct configurations behind some results, as one configuration file holds them. */
export function configOf(results: readonly Result[], plugins: readonly string[]): unknown {
  const distinct = [
    ...new Map(results.map(({ config }): [string, Resolved] => [JSON.stringify(config), config]))
      .values(),
  ];
  const configs = distinct.map((config) => plugins.length > 0 ? { ...config, plugins } : config);
  return configs.length === 1 ? configs[0] : configs;
}

/** What a report needs besides its results. */
export interface ReportOptions {
  /** The registry that the results came from. */
  readonly registry: Registry;
  /** They hold for the runs that the report adds. */
  readonly limits: Limits;
  /** The flags of `volte experiment` that give the same results. */
  readonly flags?: readonly string[];
  /** The paths of the plugin modules, as the user gave them. */
  readonly plugins?: readonly string[];
}

/** The report on some results, as one self-contained HTML page. */
export async function renderReport(
  results: readonly Result[],
  { registry, limits, flags = [], plugins = [] }: ReportOptions,
): Promise<string> {
  const groups = Map.groupBy(results, ({ program }) => program),
    names = [...groups.keys()],
    parts = [];
  for (const [i, own] of [...groups.values()].entries()) {
    const { verdict, details } = await sections(own, {
      registry,
      limits,
      id: (name) => i === 0 ? name : `${name}-${i + 1}`,
    });
    parts.push(verdict, details);
  }
  return page(
    names.join(", "),
    markup`<div class="details">${parts}${
      reproduction(names, flags, configOf(results, plugins), [])
    }</div>`,
  );
}
