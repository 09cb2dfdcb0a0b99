import type { Limits, Registry } from "../../kit/mod.ts";
import type { Result } from "../shared/experiments.ts";
import { type Html, markup } from "../shared/html.ts";
import { page } from "./page.ts";
import { type Invocation, reproduction } from "./reproduction.ts";
import { sections } from "./sections.ts";
import { verdict } from "./verdict.ts";

/** The report on some results, as one self-contained HTML page. */
export async function renderReport(
  results: readonly Result[],
  registry: Registry,
  limits: Limits,
  invocation: Invocation,
): Promise<string> {
  const groups = Map.groupBy(results, ({ program }) => program), parts: Html[] = [];
  for (const [i, own] of [...groups.values()].entries()) {
    const id = (name: string): string => i === 0 ? name : `${name}-${i + 1}`;
    parts.push(verdict(own, id), await sections(own, { registry, limits, id }));
  }
  parts.push(reproduction(results, invocation));
  return page([...groups.keys()].join(", "), markup`<div class="details">${parts}</div>`);
}
