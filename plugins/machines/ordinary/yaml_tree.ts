// deno-lint-ignore-file no-import-prefix -- a project that imports mod.ts lacks our import map
import {
  EVENT_ID,
  getScalarValue,
  parseEvents,
  SCALAR_STYLE,
  YAMLException,
} from "npm:js-yaml@5.6.2";
import type { Place, Source } from "../../kit/mod.ts";
import { reject } from "../shared/mod.ts";

/** A YAML node with its place. Scalars stay text, so that 0011 is read as typed. */
export type Tree =
  & Place
  & (
    | {
      readonly kind: "scalar";
      readonly text: string;
      readonly plain: boolean;
      readonly literalEnd?: number;
    }
    /** A mapping's items are its keys and values in turn. */
    | { readonly kind: "sequence" | "mapping"; readonly items: Tree[] }
  );

/** The first document of `text`, whose offsets must be those of `source`. */
export function parseTree(source: Source, text: string = source.text): Tree | undefined {
  const anchors = new Map<string, Tree>(), documents: Tree[] = [], open = [documents];
  try {
    let offset = 0;
    // The library takes a tab inside a line for indentation, and text from a web page has no-break
    // spaces. Scalars still come from the true text.
    const spaced = text.replaceAll("\u00A0", " ").replace(
      /^[ \t]+|\t/gm,
      (space, at) => at === 0 || /[\r\n]/.test(text[at - 1]) ? space : " ",
    );
    for (const event of parseEvents(spaced, {})) {
      if (event.type === EVENT_ID.DOCUMENT) open.push(documents);
      else if (event.type === EVENT_ID.POP) open.pop();
      else if (event.type === EVENT_ID.ALIAS) {
        const name = text.slice(event.anchorStart, event.anchorEnd);
        open.at(-1)!.push(
          anchors.get(name) ??
            reject({ source, offset: event.anchorStart }, `there is no anchor ${name}`),
        );
      } else {
        // An empty value has no place of its own, and gets its key's.
        offset = Math.max(offset, event.type === EVENT_ID.SCALAR ? event.valueStart : event.start);
        const node: Tree = event.type === EVENT_ID.SCALAR
          ? {
            source,
            offset,
            kind: "scalar",
            text: getScalarValue(text, event),
            plain: event.style === SCALAR_STYLE.PLAIN,
            literalEnd: event.style === SCALAR_STYLE.LITERAL_BLOCK ? event.valueEnd : undefined,
          }
          : {
            source,
            offset,
            kind: event.type === EVENT_ID.MAPPING ? "mapping" : "sequence",
            items: [],
          };
        if (event.anchorStart >= 0) {
          anchors.set(text.slice(event.anchorStart, event.anchorEnd), node);
        }
        open.at(-1)!.push(node);
        if (node.kind !== "scalar") open.push(node.items);
      }
    }
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    reject({ source, offset: error.mark?.position ?? 0 }, `this is not YAML: ${error.reason}`);
  }
  return documents[0];
}
