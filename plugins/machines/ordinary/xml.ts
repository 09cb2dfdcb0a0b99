import defer * as library from "npm:@rgrove/parse-xml@5.0.0";
import { limitError, type Limits, type Source } from "../../kit/mod.ts";
import { reject, replaced, reserve } from "../shared/mod.ts";

export type Element = library.XmlElement;

/** What the library needs for an element with its attributes and the text around it. */
const BYTES_PER_ELEMENT = 600;

/** The elements directly inside `parent` that have one of these names, or all. */
export function children(parent: Element, ...names: string[]): Element[] {
  return parent.children.filter((child): child is Element =>
    child instanceof library.XmlElement && (names.length === 0 || names.includes(child.name))
  );
}

/** The library cannot be stopped once it runs, so the limits are checked on the text beforehand. */
function measure(source: Source, limits: Limits): void {
  const { text } = source;
  let depth = 0, elements = 0;
  for (const { 0: mark, index: offset } of text.matchAll(/<!--[^]*?(?:-->|$)|<[^!?]|\/>/g)) {
    if (mark === "</" || mark === "/>") depth--;
    else if (mark.length === 2 && ++elements && ++depth > limits.nesting) {
      const at = { source, offset };
      throw limitError("the nesting of XML elements passes", "nesting", limits.nesting, at);
    }
  }
  // It keeps a table of all characters if one of them takes two code units.
  const perCharacter = /[\ud800-\udbff]/.test(text) ? 48 : 4;
  reserve(elements * BYTES_PER_ELEMENT + text.length * perCharacter, limits, { source, offset: 0 });
}

export function rootOf(source: Source, limits: Limits): Element {
  measure(source, limits);
  // XML allows nothing before its declaration, but files that were pasted often have blank lines there.
  const text = source.text.replace(/^\s+<\?xml[^>]*>/, (start) => " ".repeat(start.length));
  try {
    return library.parseXml(text, { includeOffsets: true }).root!;
  } catch (error) {
    if (!(error instanceof library.XmlError)) throw error;
    let offset = 0;
    for (let i = 0; i < error.pos; i++) offset += text.codePointAt(offset)! > 0xffff ? 2 : 1;
    reject({ source, offset }, `this is not XML: ${error.message.replace(/ \(line .*/s, "")}`);
  }
}

export function escaped(text: string): string {
  return replaced(text, /[&<>"\t]/g, (char) => `&#${char.charCodeAt(0)};`);
}
