import type { Source } from "../../../kit/mod.ts";
import type { Result } from "../../shared/experiments.ts";
import { download, type Html, markup } from "../../shared/html.ts";
import { command, type Invocation, operands } from "../view.ts";

/** The distinct configurations behind some results as one file, with a line for each slot. */
function configFile(results: readonly Result[], { plugins, helpers }: Invocation): string {
  const texts = new Set(results.map(({ config }) => {
    const entries = Object.entries({ ...config, ...helpers, ...plugins.length > 0 && { plugins } });
    return `{\n${
      entries.map(([key, value]) => `  "${key}": ${JSON.stringify(value)}`).join(",\n")
    }\n}`;
  }));
  return texts.size === 1 ? `${[...texts][0]}\n` : `[${[...texts].join(", ")}]\n`;
}

/** The command and the configuration that give the same results. What was `typed` is to be saved first. */
export function reproduction(
  results: readonly Result[],
  invocation: Invocation,
  typed: readonly Source[] = [],
): Html {
  const { flags, samples = [] } = invocation;
  const names = operands(new Set(results.map(({ program }) => program)), invocation);
  const line = (...words: string[]): string =>
    command("experiment", ...names, ...words, ...samples);
  const text = configFile(results, invocation);
  const files = typed.map(({ name, text }, i) => [i > 0 && " and ", download(name, text)]);
  // deno-fmt-ignore
  return markup`<section id="reproduce">
    <h2>Reproduce it</h2>
    ${typed.length > 0 && markup`<p>Save ${files}, which the commands on this page name. Then:</p>`}
    <pre class="command" tabindex="0">${line(...flags)}</pre>
    <p>
      The same as a file, ${download("volte.json", text)}, for
      <code>${line("--config", "volte.json")}</code>:
    </p>
    <pre class="command" tabindex="0">${text}</pre>
  </section>`;
}
