/** The tables of costs and of a matrix. */
import {
  both,
  costOf,
  grouped,
  type Limits,
  matrixRows,
  optimizerOf,
  type Registry,
  type Result,
  type Setup,
  showStore,
  sizeOf,
} from "../../../core/mod.ts";
import { type Html, markup } from "./html.ts";

export async function costs(
  result: Result,
  setup: Setup,
  registry: Registry,
  limits: Limits,
): Promise<Html> {
  const { behaviour: { cost }, futamura, inversion, programs, config } = result, { R } = setup;
  if (!cost) return markup`<p>No sample halts soon, so there is no cost to compare.</p>`;
  const row = (name: string, blocks: string, own: number, text = grouped(own)): Html => {
    const share = Math.min(Math.max(100 * own / cost.interpreter, 0.5), 100);
    // deno-fmt-ignore
    return markup`<tr>
      <th scope="row">${name}</th><td>${blocks}</td><td>${text}</td>
      <td>${(cost.interpreter / Math.max(own, 1)).toFixed(1)}×</td>
      <td class="bar"><svg aria-hidden="true"><rect height="100%" width="${share || 0}%"/></svg></td>
    </tr>`;
  };
  const rows = [
    row("Interpreter, running p⁻¹", grouped(sizeOf(R, programs.interpreter)), cost.interpreter),
    row(
      "Residual",
      both(futamura.blocks, inversion.blocks),
      cost.futamura,
      both(cost.futamura, cost.inversion),
    ),
  ];
  const optimized = (await optimizerOf(config.R.use, registry))?.optimize(futamura.program, limits);
  if (optimized) {
    const { input } = cost.sample;
    const run = R.run(
      optimized,
      setup["L-int"].encodeInput?.(programs.inverse, input) ?? input,
      limits,
    );
    rows.push(row("Optimized residual", grouped(sizeOf(R, optimized)), costOf(run)));
  }
  // deno-fmt-ignore
  return markup`<p>Steps + 2 × jumps, on <code>${showStore(cost.sample.input)}</code>.</p>
    <div class="scroll"><table class="costs">
      <thead><tr><th>Program</th><th>Blocks</th><th>Cost</th><th>Speed-up</th><td></td></tr></thead>
      <tbody>${rows}</tbody>
    </table></div>`;
}

function cell(text: string): Html {
  if (text === "different" || text === "wrong") return markup`<td class="no">✗ ${text}</td>`;
  return text === "equivalent" ? markup`<td class="yes">✓ ${text}</td>` : markup`<td>${text}</td>`;
}

export function matrix(results: readonly Result[]): Html {
  const [head, ...rows] = matrixRows(results);
  // deno-fmt-ignore
  return markup`<div class="scroll" tabindex="0"><table class="matrix">
    <thead><tr>${head.map((text) => markup`<th>${text}</th>`)}</tr></thead>
    <tbody>${rows.map((row) => markup`<tr>${row.map(cell)}</tr>`)}</tbody>
  </table></div>`;
}
