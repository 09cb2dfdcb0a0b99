import type { Limits, Registry } from "../../kit/mod.ts";
import type { Result } from "../shared/experiments.ts";
import { type Html, markup } from "../shared/html.ts";
import { page } from "./page.ts";
import { reproduction } from "./sections/reproduction.ts";
import { sections } from "./sections/sections.ts";
import { headline, verdict } from "./sections/verdict.ts";
import { type Invocation, rowsOf } from "./view.ts";

/** The report on some results, as one self-contained HTML page. */
export async function renderReport(
  results: readonly Result[],
  registry: Registry,
  limits: Limits,
  invocation: Invocation,
): Promise<string> {
  const groups = Map.groupBy(results, ({ program }) => program), parts: Html[] = [];
  if (groups.size > 1) parts.push(markup`<section>${headline(results, "experiments")}</section>`);
  for (const [i, own] of [...groups.values()].entries()) {
    const id = (name: string): string => i === 0 ? name : `${name}-${i + 1}`;
    const view = { ...invocation, registry, limits, id }, rows = rowsOf(own);
    parts.push(await verdict(rows, view), await sections(rows, view));
  }
  parts.push(reproduction(results, invocation));
  return page([...groups.keys()].join(", "), markup`<div class="details">${parts}</div>`);
}
