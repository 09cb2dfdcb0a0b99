/** Gathers the statements of one procedure of the residual. */
import type { Place } from "../../kit/mod.ts";
import {
  type Access,
  type Body,
  type Data,
  type Declaration,
  type Expression,
  type Initializer,
  type Integer,
  type IntegerType,
  literal,
  type Statement,
  variable,
} from "../mod.ts";
import { type Cell, itemsOf, type Part, type Stack, type Variable } from "./memory.ts";
import { compute, type Source } from "./source.ts";

export function initializerOf(data: Data): Initializer {
  return typeof data === "object"
    ? { kind: "cells", items: data.map(initializerOf) }
    : literal(data);
}

/** A local variable that ends as it began. */
export function around(declared: Declaration, body: Body): Statement {
  return { kind: "local", entry: declared, body, exit: declared };
}

/** A parameter that takes any value of this variable's kind. */
export function parameterLike({ type, name, sizes, at }: Declaration): Declaration {
  return { type, name, sizes: sizes.map(() => undefined), at };
}

export class Writer {
  readonly statements: Statement[] = [];
  /** The names that are in scope. */
  readonly names = new Set<string>();
  readonly #constants = new Map<IntegerType, Map<Integer, number>>();

  constructor(readonly source: Source) {}

  /** A name that is not in scope. */
  fresh(wanted: string): string {
    let name = wanted;
    for (let n = 2; this.names.has(name) || (n > 2 && this.source.names.has(name)); n++) {
      name = `${wanted}_${n}`;
    }
    return name;
  }

  /** The statements that `work` writes, which are taken out. */
  capture(work: () => void): Statement[] {
    const start = this.statements.length;
    work();
    return this.statements.splice(start);
  }

  /** A part whose indices are known. */
  access({ variable: own, indices }: Part, at?: Place): Access {
    own.used = true;
    return { ...variable(own.name, at), indices: indices.map((i) => this.source.index(i!)) };
  }

  /** A number that must keep its type. Jana takes no cast in a test or in a cast, so a table holds it. */
  constant(value: Integer, type: IntegerType): Expression {
    const table = this.#constants.getOrInsertComputed(type, () => new Map());
    const index = this.source.index(table.getOrInsert(value, table.size));
    return { ...variable(this.#tableName(type)), indices: [index] };
  }

  #tableName(type: IntegerType): string {
    let name = `known_${type}`;
    while (this.source.names.has(name)) name += "_";
    return name;
  }

  /** Statements that work on a new number, which starts and ends as 0. */
  withTemporary(type: IntegerType, make: (item: Access) => Body): Statement {
    const name = this.fresh("item");
    return around({ type, name, sizes: [] }, make(variable(name)));
  }

  /** The statements that give a known cell its value in the residual too. */
  setting({ value, base, owner, offset }: Cell): Statement[] {
    owner.used = true;
    if (value === base) return [];
    if (typeof value === "object") return this.#filling(owner, value);
    const indices: number[] = [];
    for (const size of owner.sizes.toReversed()) {
      indices.unshift(offset % size!);
      offset = Math.floor(offset / size!);
    }
    const target = this.access({ variable: owner, indices });
    const minus = this.source.updating("-", this.source.typing.typeOf(owner.declared));
    const update = (operator: "+" | "-", amount: Integer): Statement => ({
      kind: "update",
      operator,
      target,
      value: literal(amount),
    });
    const difference = compute(minus, [value!, base as Integer]) as Integer | undefined;
    if (difference === undefined) return [update("-", base as Integer), update("+", value!)];
    return [difference < 0 ? update("-", -difference) : update("+", difference)];
  }

  #filling({ name, declared }: Variable, known: Stack): Statement[] {
    const items = itemsOf(known).reverse().map((item) => literal(item)), stack = variable(name);
    const [type, mixed] = this.source.typing.survey.held(declared);
    if (mixed) return items.map((item) => ({ kind: "push", item, stack }));
    // Jana pushes only variables.
    return [this.withTemporary(type, (item) =>
      items.flatMap((value): Body => [
        { kind: "update", operator: "+", target: item, value },
        { kind: "push", item, stack },
      ]))];
  }

  /** A stack has the types of what the program pushes, so pushes that never run keep them. */
  typesOf({ name, declared }: Variable): Statement {
    const test: Expression = { kind: "boolean", value: false };
    const yes = this.source.typing.survey.held(declared).map((type) =>
      this.withTemporary(type, (item) => [{ kind: "push", item, stack: variable(name) }])
    );
    return { kind: "if", entry: { test }, yes, no: [], exit: { test } };
  }

  /** The whole body. */
  finish(): Body {
    return [...this.#constants].reduce((body: Body, [type, table]) => {
      const sizes = [this.source.index(table.size)], value = initializerOf([...table.keys()]);
      return [around({ type, name: this.#tableName(type), sizes, value }, body)];
    }, this.statements);
  }
}
