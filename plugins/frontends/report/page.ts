/** The page around the sections, with its one style sheet and its one script inlined. */
import { createHash } from "node:crypto";
import { type Content, Html, markup } from "../shared/html.ts";
import sheet from "./browser/page.css" with { type: "text" };
import form from "./browser/form.js" with { type: "text" };
import general from "./browser/page.js" with { type: "text" };
import stepping from "./browser/player.js" with { type: "text" };

// A browser turns each CRLF into LF before it compares the hashes.
const [style, script] = [sheet, [general, form, stepping].join("\n")]
  .map((text) => text.replaceAll("\r\n", "\n"));

function allowed(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}

/** Nothing may load or run but the page's own style and script. */
export const POLICY = `default-src 'none'; style-src ${allowed(style)}; script-src ${
  allowed(script)
}; img-src data:; connect-src 'self'; form-action 'self'; base-uri 'none'`;

const ICON =
  "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'%3E%3Ctext y='14' fill='%231a7f55'%3E≅%3C/text%3E%3C/svg%3E";

/** What only a page with controls has. The script shows the two bars when they apply. */
const BARS = markup`<div class="bars">
  <p id="stale" role="status" hidden>
    The result is out of date: the controls have changed.
    <button form="setup">Run</button> <button form="setup" type="reset">Reset them</button>
  </p>
  <p id="working" role="status" hidden><progress></progress> Working <span></span> <button>Stop</button></p>
</div>`;

export function page(title: string, body: Content, served = false): string {
  // deno-fmt-ignore
  return markup`<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <meta http-equiv="Content-Security-Policy" content="${POLICY}">
  <title>${title} · Volte</title>
  <link rel="icon" href="${ICON}">
  <style>${new Html(style)}</style>
</head>
<body>
  ${served && markup`<a class="skip" href="#controls">Skip to the controls</a>`}
  <header><b>Volte</b><span>Inversion by partial evaluation, after Glück and Normann</span></header>
  <main>${body}</main>
  ${served && BARS}
  <script type="module">${new Html(script)}</script>
</body>
</html>
`.markup;
}
