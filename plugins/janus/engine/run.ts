import {
  checkStore,
  type Fault,
  limitFault,
  type Limits,
  MEGABYTE,
  type Run,
  type Store,
  type Streams,
  type Tracer,
  VolteError,
  Watch,
} from "../../kit/mod.ts";
import { type Data, isStack, type Program, toData, toValue } from "../syntax/mod.ts";
import { faultOf, moments } from "./explain.ts";
import { generate, type Generated } from "./generate.ts";
import { type Build, execute, type Host } from "./machine.ts";
import type { Input } from "./slots.ts";

type Linked = Generated & { readonly build: Build };

const linked = new WeakMap<Program, Linked>();

function link(program: Program, tracing: boolean): Linked {
  const generated = generate(program, tracing);
  return { ...generated, build: new Function("machine", generated.source) as Build };
}

function refuse(message: string, variable: string): never {
  throw new VolteError({ message, variable });
}

function dataIn(store: Store, inputs: readonly Input[]): Map<string, Data> {
  checkStore(store, inputs.map(({ name }) => name), []);
  return new Map(
    inputs.filter(({ name }) => store.has(name)).map((input) => {
      const { name, what } = input, value = store.get(name)!;
      if (isStack(value) !== input.isStack) refuse(`${name} must be ${what}`, name);
      return [name, toData(value, name)];
    }),
  );
}

/** Runs a well-formed program from its entry. Variables that `input` leaves out start as declared. */
export function run(
  program: Program,
  input: Store,
  limits: Limits,
  trace?: Tracer,
  streams: Streams = {},
): Run {
  if (!trace && !linked.has(program)) linked.set(program, link(program, false));
  const { compiled, build, tables } = trace ? link(program, true) : linked.get(program)!;
  const watch = new Watch(limits), momentAt = moments(tables);
  let printed = "";
  const keep = (text: string): Fault | undefined => {
    if (printed.length + text.length > limits.file * MEGABYTE) {
      return limitFault("the printed text passes", "file", limits.file);
    }
    printed += text;
  };
  const host: Host = {
    maxSteps: limits.steps,
    print: streams.print ? (text) => void streams.print!(text) : keep,
    read: () => streams.read?.(),
    refuse,
    watch: (steps, bytes) => watch.passed(steps, bytes),
    trace(site, steps, slots, result) {
      if (steps >= (trace!.from ?? 0)) trace!(momentAt(site, steps, slots, result));
    },
  };
  const { steps, output, stop } = execute(compiled, build, dataIn(input, compiled.inputs), host);
  const common = { steps, jumps: 0, ...printed && { printed } };
  if (!stop) {
    const values = compiled.inputs.map((own, i) =>
      [own.name, toValue(output![i], own.isStack)] as const
    );
    return { outcome: "halted", output: new Map(values), ...common };
  }
  const fault = faultOf(stop, tables);
  if (typeof stop.cause === "string") throw new VolteError(fault);
  if (typeof stop.cause === "object") {
    return { outcome: "limit", output: new Map(), ...common, fault };
  }
  if (trace?.control) trace(momentAt(stop.site, steps, stop.slots, "failed"));
  const site = tables.sites[stop.site], action = site.backward ? undefined : site.text();
  return { outcome: "failed", output: new Map(), ...common, fault, action };
}
