/** PEARL and its fork, where PEARL_BIN and PEARL_FORK_BIN name builds of them. */
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { load, type Source } from "../mod.ts";
import { chain } from "./inputs.ts";
import { execute, scratch, SHARED, time } from "./measure.ts";

export function binary(variable: string): string | undefined {
  const path = Deno.env.get(variable);
  return path ? resolve(Deno.env.get("INIT_CWD") ?? ".", path) : undefined;
}

export const PEARL: string | undefined = binary("PEARL_BIN");
export const FORK: string | undefined = binary("PEARL_FORK_BIN");

export function shared(path: string): Source | undefined {
  const name = join(SHARED, path);
  return existsSync(name) ? { name, text: Deno.readTextFileSync(name) } : undefined;
}

/** The paper's interpreter with ASCII quotes, or where that is absent, Volte's own. */
export const INTERPRETER: Source = {
  name: "int.rl",
  text: shared("paper/fig5.rl")?.text.replaceAll("’", "'") ??
    Deno.readTextFileSync(new URL("../plugins/machines/rtm/interpreter.rl", import.meta.url)),
};
scratch(INTERPRETER.name, INTERPRETER.text);

/** A machine as a store in dotted pairs. */
export async function asSpec(text: string): Promise<string> {
  const { language, program } = await load({ name: "machine.rtm", text });
  return language.print(program, "spec");
}

/** The time of a peer's whole process; NaN where there is no such peer. */
export function timePeer(peer: string | undefined, ...args: string[]): Promise<number> {
  return peer ? time(() => execute(peer, args)) : Promise.resolve(NaN);
}

/** PEARL's time to specialize the interpreter for the chain of 2. */
export async function yardstick(): Promise<number> {
  const machine = scratch("chain.spec", await asSpec(chain(2)));
  return await timePeer(PEARL, "spec", INTERPRETER.name, "out.rl", machine);
}
