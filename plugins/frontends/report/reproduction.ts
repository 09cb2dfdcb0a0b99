import type { Result } from "../shared/experiments.ts";
import { download, type Html, markup } from "../shared/html.ts";
import { shellWord } from "../shared/shell.ts";
import type { ProgramText } from "./state.ts";

/** How Volte was started. */
export interface Invocation {
  /** The flags of `volte experiment` that give the same results. */
  readonly flags: readonly string[];
  /** The paths of the plugin modules. */
  readonly plugins: readonly string[];
}

/** The distinct configurations behind some results as one file, with a line for each slot. */
function configFile(results: readonly Result[], plugins: readonly string[]): string {
  const texts = new Set(results.map(({ config }) => {
    const entries = Object.entries({ ...config, ...plugins.length > 0 && { plugins } });
    return `{\n${
      entries.map(([key, value]) => `  "${key}": ${JSON.stringify(value)}`).join(",\n")
    }\n}`;
  }));
  return texts.size === 1 ? `${[...texts][0]}\n` : `[${[...texts].join(", ")}]\n`;
}

/** The command and the configuration that give the same results. A `typed` machine is to be saved first. */
export function reproduction(
  results: readonly Result[],
  { flags, plugins }: Invocation,
  typed?: ProgramText,
): Html {
  const names = new Set(
    results.map(({ program }) => program.startsWith("-") ? `./${program}` : program),
  );
  const command = (...words: string[]): string =>
    ["volte", "experiment", ...names, ...words].map(shellWord).join(" ");
  const text = configFile(results, plugins);
  // deno-fmt-ignore
  return markup`<section id="reproduce">
    <h2>Reproduce it</h2>
    ${typed && markup`<p>Save ${download(typed.name, typed.text)}, then:</p>`}
    <pre class="command" tabindex="0">${command(...flags)}</pre>
    <p>
      The same as a file, ${download("volte.json", text)}, for
      <code>${command("--config", "volte.json")}</code>:
    </p>
    <pre class="command" tabindex="0">${text}</pre>
  </section>`;
}
