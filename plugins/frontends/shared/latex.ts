/** Tables and listings as LaTeX documents. Each compiles as it is, and its body can be copied. */
import type { Annotation } from "../../kit/mod.ts";
import type { Cell, Table } from "./tables.ts";
import { visible } from "./visible.ts";

/** In a typewriter font, `\char` gives each ASCII sign its own glyph, whatever it means to TeX. */
export function tex(text: string): string {
  return visible(text)
    .replace(/[^\w\s/+=().,\-\P{ASCII}]|_/gu, (sign) => `{\\char${sign.charCodeAt(0)}}`)
    .replaceAll(" ", "\\ ").replaceAll("□", "\\textvisiblespace{}");
}

/** pdfLaTeX has no glyph for most of Unicode, so there such a character is set as its code. */
export function unicodeFallbacks(lines: readonly string[]): string[] {
  const foreign = new Set(lines.join("").match(/[^\p{ASCII}À-ÏÑ-ÖØ-Ýß-ïñ-öø-ýÿ]/gu));
  return [...foreign].map((character) => {
    const code = character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0");
    return `\\ifdefined\\DeclareUnicodeCharacter\\DeclareUnicodeCharacter{${code}}{[U+${code}]}\\fi`;
  });
}

function document(preamble: readonly string[], body: readonly string[]): string {
  const head = ["\\documentclass{article}", ...preamble, ...unicodeFallbacks(body)];
  return [...head, "\\pagestyle{empty}", "\\begin{document}", ...body, "\\end{document}", ""].join(
    "\n",
  );
}

function cell(value: Cell): string {
  if (typeof value === "number") return Number.isInteger(value) ? `${value}` : value.toFixed(2);
  return typeof value === "string" ? `\\texttt{${tex(value)}}` : value?.text ?? "--";
}

/** A booktabs table, on a page that is wide and long enough for it. */
export function tableDocument({ columns, rows }: Table): string {
  const heads = columns.map((head) => /^[a-z\d ()-]+$/.test(head) ? head : cell(head));
  const numeric = (c: number): boolean => rows.some((row) => typeof row[c] === "number");
  const width = columns.reduce(
    (sum, head, c) =>
      sum + 3 +
      rows.reduce((most, row) => Math.max(most, `${cell(row[c])}`.length - 9), head.length),
    8,
  );
  const [across, down] = [5.5 * width, 12 * rows.length + 120].map((pt) => Math.min(pt, 16_000));
  const page = `paperwidth=${across}pt, paperheight=${down}pt, margin=12pt`;
  return document(["\\usepackage{booktabs}", `\\usepackage[${page}]{geometry}`], [
    "\\noindent",
    `\\begin{tabular}{${columns.map((_, c) => numeric(c) ? "r" : "l").join("")}}`,
    "  \\toprule",
    `  ${heads.join(" & ")} \\\\`,
    "  \\midrule",
    ...rows.map((row) => `  ${row.map(cell).join(" & ")} \\\\`),
    "  \\bottomrule",
    "\\end{tabular}",
  ]);
}

/** A program with its static parts in blue, as in the paper's Figure 5. */
export function listingDocument(spans: Annotation["spans"]): string {
  const text = spans.map((span) =>
    span.text.split("\n").map(tex)
      .map((line) => span.static && line ? `\\textcolor{blue}{${line}}` : line).join("\n")
  ).join("");
  return document(["\\usepackage{color}", "\\usepackage[margin=2cm]{geometry}"], [
    "\\begin{flushleft}\\ttfamily\\small",
    ...text.trimEnd().split("\n").map((line) => `\\mbox{}${line}\\par`),
    "\\end{flushleft}",
  ]);
}
