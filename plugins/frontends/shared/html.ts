import type { Annotation } from "../../kit/mod.ts";

/** Markup that is safe to insert. Everything else that goes into a template is escaped. */
export class Html {
  constructor(readonly markup: string) {}
}

export type Content = Html | string | number | false | null | undefined | readonly Content[];

/** Makes the id of an element. A report on several programs has each element several times. */
export type Id = (name: string) => string;

function render(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (typeof content === "object" && content) return content.map(render).join("");
  return content || content === 0
    ? `${content}`.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`)
    : "";
}

/** Not named `html`, because `deno fmt` would then add spaces inside `<pre>`. */
export function markup(strings: TemplateStringsArray, ...contents: Content[]): Html {
  return new Html(strings.reduce((all, text, i) => all + render(contents[i - 1]) + text));
}

/** A link that saves a text. The text is in the link, so it also works in an exported page. */
export function download(file: string, text: string, label: string = file): Html {
  const data = new Html(new TextEncoder().encode(text).toBase64());
  return markup`<a download="${file}" href="data:text/plain;charset=utf-8;base64,${data}">${label}</a>`;
}

/** A page that shows a program with its static parts in blue, as in the paper's Figure 5. */
export function listingDocument(spans: Annotation["spans"], title: string): string {
  const parts = spans.map(({ text, static: blue }) =>
    blue ? markup`<span style="color: blue">${text}</span>` : text
  );
  // deno-fmt-ignore
  return markup`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>${title}</title>
<pre>${parts}</pre>
</html>
`.markup;
}
