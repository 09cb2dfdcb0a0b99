/** The table of what specializing saves. */
import {
  grouped,
  type Limits,
  type Registry,
  type Setup,
  showStore,
  sizeOf,
} from "../../../kit/mod.ts";
import type { Result } from "../../shared/experiments.ts";
import { type Html, markup } from "../../shared/html.ts";
import { optimizedCost } from "../../shared/optimized.ts";
import { optimizerOf } from "../../shared/transform.ts";
import { oneOrTwo } from "../../shared/verdict.ts";
import { clipLine } from "../bounds.ts";

export async function costs(
  result: Result,
  setup: Setup,
  registry: Registry,
  limits: Limits,
): Promise<Html> {
  const { behaviour: { cost }, futamura, inversion, programs, config } = result, { R } = setup;
  if (!cost) {
    return markup`<p>The interpreter was seen to halt on no sample, so there is no cost to compare.</p>`;
  }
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
      oneOrTwo(futamura.blocks, inversion.blocks),
      cost.futamura,
      oneOrTwo(cost.futamura, cost.inversion),
    ),
  ];
  const optimizer = await optimizerOf(config.R.use, registry);
  const optimized = optimizedCost(result, programs.inverse, setup, optimizer, limits);
  if (optimized) rows.push(row("Optimized residual", grouped(optimized.blocks), optimized.cost));
  // deno-fmt-ignore
  return markup`<p>Steps + 2 × jumps, on <code>${clipLine(showStore(cost.sample.input))}</code>.</p>
    <div class="scroll"><table class="costs">
      <thead><tr><th>Program</th><th>Blocks</th><th>Cost</th><th>Speed-up</th><td></td></tr></thead>
      <tbody>${rows}</tbody>
    </table></div>`;
}
