import { dirname, isAbsolute, join } from "node:path";
import {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "npm:jsonc-parser@3.3.1";
import { type Fault, type Place, type Source, VolteError } from "../../kit/mod.ts";

/** A configuration file, not yet checked. It holds one configuration, or a list of them. */
export class ConfigFile {
  readonly #roots: Node[];
  readonly configs: unknown[];

  constructor(readonly source: Source) {
    const errors: ParseError[] = [];
    const root = parseTree(source.text, errors, { allowTrailingComma: true });
    if (!root || errors.length > 0) {
      const cause = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, " $&").toLowerCase();
      throw new VolteError({
        message: `this is not JSON: ${cause}`,
        at: { source, offset: errors[0].offset },
      });
    }
    this.#refuseRepeats(root);
    this.#roots = root.type === "array" && root.children!.length > 0 ? root.children! : [root];
    this.configs = this.#roots.map((node) => structuredClone(getNodeValue(node)));
  }

  /** A path in the file is relative to the file. */
  resolve(path: string): string {
    return isAbsolute(path) ? path : join(dirname(this.source.name), path);
  }

  /** The place of a path, or of as much of it as the file has, in one configuration or the first that has it. */
  placeOf(path: NonNullable<Fault["path"]>, index?: number): Place | undefined {
    for (let length = path.length; length >= Math.min(path.length, 1); length--) {
      for (const root of index === undefined ? this.#roots : [this.#roots[index]]) {
        const node = findNodeAtLocation(root, path.slice(0, length));
        if (node) {
          return {
            source: this.source,
            offset: (node.parent?.type === "property" ? node.parent : node).offset,
          };
        }
      }
    }
  }

  #refuseRepeats(node: Node): void {
    const keys = new Set<string>();
    for (const child of node.children ?? []) {
      const key = node.type === "object" ? child.children![0].value : undefined;
      if (keys.has(key)) {
        const hint = "To try several values, give one list.";
        throw new VolteError({
          message: `the key "${key}" stands twice`,
          hint,
          at: { source: this.source, offset: child.offset },
        });
      }
      if (key !== undefined) keys.add(key);
      this.#refuseRepeats(child);
    }
  }
}
