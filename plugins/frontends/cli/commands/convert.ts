import type { Definition } from "../command.ts";
import { repeated } from "../flags.ts";
import { tell } from "../terminal.ts";
import { outputFormat } from "./output_format.ts";

export const convert: Definition<{ to?: string; embed?: boolean; alphabet?: string[] }> = {
  operands: "FILE",
  summary: "print a machine in another format, making it reversible if asked",
  examples: ["convert inc --to spec", "convert examples/adder.tm --to rtm --embed"],
  flags: {
    to: { value: "FORMAT", help: "rtm or spec (default: by the output's name, or rtm)" },
    embed: { help: "make an ordinary machine reversible, by Bennett's construction" },
    alphabet: {
      value: "SYMBOLS",
      help: "more symbols for wildcards to range over",
      read: repeated,
    },
  },
  async run(session, [name], { to, embed, alphabet = [] }) {
    const { language, languageName, program } = await session.program(name),
      { reversal } = language;
    const { registry } = session, target = reversal?.language ?? languageName;
    const formats = registry.get("language", target).formats ?? [];
    const format = outputFormat(session, to, formats);
    if (embed && !reversal) {
      tell([{ message: `${name} is reversible already, so it is not embedded` }], "note");
    }
    const result = reversal
      ? reversal[embed ? "embed" : "translate"](program, alphabet, session.limits)
      : program;
    const printer = await registry.create("language", target);
    if (embed && reversal) tell([{ message: reversal.note }], "note");
    session.emit(() => printer.print(result, format));
  },
};
