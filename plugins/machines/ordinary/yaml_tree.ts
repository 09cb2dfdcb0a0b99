/** YAML as turingmachine.io reads it, which is by js-yaml 3, with the place of each entry. */
import defer * as library from "npm:js-yaml@3.15.3";
import { limitError, type Place } from "../../kit/mod.ts";
import { reject, replaced, reserve } from "../shared/mod.ts";
import type { Draft } from "./draft.ts";

/** A value, with its place. */
export interface Node extends Place {
  readonly value: unknown;
  /** Where its text ends. */
  readonly end: number;
}

/** An entry of a mapping. Its own place is that of the value. */
export interface Entry extends Node {
  readonly key: string;
  readonly keyAt: Place;
}

/** What the library tells a listener. */
interface State {
  readonly position: number;
  readonly result: unknown;
}

const TABS = "YAML is indented with spaces, never with tabs.";
const LAYOUT = /\s*/y;

export class Tree {
  readonly root: Node;
  /** For each mapping, the offsets of each key, its value, and the end of that. */
  readonly #places = new WeakMap<object, Map<string, number[]>>();

  /** The offsets of `text` must be those of the draft's source, unless it is given a `place`. */
  constructor(readonly draft: Draft, text: string, readonly place?: Place) {
    reserve(4 * text.length, draft.limits, draft.top);
    // Text from a web page is laid out with no-break spaces.
    if (text.includes("\u00A0")) {
      text = text.replace(/(^|:)[ \u00A0]+/gm, (indent) => replaced(indent, "\u00A0", () => " "));
    }
    const tab = /^\t+[^\s#]/m.exec(text);
    if (tab) draft.warn(this.#at(tab.index), "a tab does not indent this line", TABS);
    try {
      const value = library.default.safeLoad(text.replace(/^\uFEFF/, " "), {
        listener: this.#listener(text),
      });
      this.root = { ...this.#at(0), value, end: text.length };
    } catch (error) {
      if (!(error instanceof library.default.YAMLException)) throw error;
      const { mark, reason } = error as { mark?: State; reason: string };
      const at = this.#at(Math.min(mark?.position ?? 0, text.length));
      reject(at, `this is not YAML: ${reason}`, tab ? TABS : undefined);
    }
  }

  #at(offset: number): Place {
    return this.place ?? { source: this.draft.source, offset };
  }

  #listener(text: string): (event: string, state: State) => void {
    const open: { start: number; keys?: Map<string, number[]>; last?: number[] }[] = [];
    const { limits } = this.draft;
    return (event, { position, result }) => {
      if (event === "open") {
        const at = this.#at(position);
        this.draft.tick(at);
        if (open.push({ start: position }) <= limits.nesting) return;
        throw limitError("the nesting of this YAML passes", "nesting", limits.nesting, at);
      }
      const { start, keys } = open.pop()!, parent = open.at(-1);
      if (keys && isMapping(result)) this.#places.getOrInsert(result, keys);
      if (!parent) return;
      let before = start - 1;
      while (text[before] === " " || text[before] === "\t") before--;
      LAYOUT.lastIndex = start;
      const offset = result !== null && LAYOUT.test(text) ? LAYOUT.lastIndex : start;
      if (text[before] === ":") parent.last?.push(offset, position);
      else if (isText(result)) (parent.keys ??= new Map()).set(`${result}`, parent.last = [offset]);
    };
  }

  /** The entries of a mapping in the site's order, in which numbers go first. Nothing has none. */
  entries(node: Node | undefined, what: string): Entry[] {
    if (node?.value == null) return [];
    const mapping = node.value;
    if (Array.isArray(mapping) && mapping.length === 0) return [];
    if (!isMapping(mapping)) reject(node, `expected key: value lines for ${what}`);
    return Object.entries(mapping).map(([key, value]) => {
      const [keyAt = node.offset, offset = keyAt, end = offset] =
        this.#places.get(mapping)?.get(key) ?? [];
      this.draft.tick(node);
      return { ...this.#at(offset), key, keyAt: this.#at(keyAt), value, end };
    });
  }

  fields(node: Node | undefined, what: string): Map<string, Entry> {
    return new Map(this.entries(node, what).map((entry) => [entry.key, entry]));
  }
}

export function isMapping(value: unknown): value is object {
  return Object.prototype.toString.call(value) === "[object Object]";
}

/** Whether a value is a scalar or a list of them, which the site joins with commas. */
export function isText(value: unknown): boolean {
  const isScalar = (item: unknown): boolean => item === null || typeof item !== "object";
  return Array.isArray(value) ? value.every(isScalar) : isScalar(value);
}
