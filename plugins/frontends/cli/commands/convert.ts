import { VolteError } from "../../../kit/mod.ts";
import { formatOf } from "../../shared/programs.ts";
import { translated, translatorFrom } from "../../shared/translation.ts";
import type { Definition } from "../command.ts";
import { formatFlag, repeated } from "../flags.ts";
import { programNamed } from "../session.ts";
import { tell } from "../terminal.ts";
import { SAMPLE_FLAGS, type SampleFlags, samplesOf } from "./samples.ts";

export const convert: Definition<
  SampleFlags & { to?: string; embed?: boolean; alphabet?: string[] }
> = {
  operands: "FILE",
  summary: "print a program in another format, making it reversible if asked",
  examples: [
    "convert inc --to spec",
    "convert examples/adder.tm --to rtm --embed",
    "convert examples/beaver.bb --to yaml",
  ],
  flags: {
    to: formatFlag("a format, such as rtm, spec or yaml", "rtm for a Turing machine"),
    embed: { help: "make an ordinary machine reversible, by Bennett's construction" },
    alphabet: {
      value: "SYMBOLS",
      help: "more symbols for wildcards to range over",
      read: repeated,
    },
    ...SAMPLE_FLAGS,
  },
  writes: "program",
  async run(session, [name], flags) {
    const { registry, limits, output } = session, { embed = false, alphabet } = flags;
    const subject = await programNamed(session, name, true), { languageName } = subject;
    const formatsOf = (language: string): readonly string[] =>
      registry.get("language", language).formats ?? [];
    const staying = !embed &&
      formatsOf(languageName).includes(formatOf(session.flags.output ?? "", flags.to));
    const translator = staying ? undefined : translatorFrom(languageName, embed, registry);
    const target = translator?.into ?? languageName;
    const format = output.chooseForProgram(subject, target, registry) ?? formatsOf(target)[0];
    const inputs = await samplesOf(session, subject, flags);
    if (!translator && (alphabet || inputs.length > 0)) {
      throw new VolteError({
        message: `${name} is not translated, so it needs no symbols or tapes`,
      });
    }
    const options = alphabet && { alphabet: alphabet.join("") };
    const translation = translator &&
      await translated(subject, translator, registry, { limits, inputs, options });
    const { language, program } = translation ?? subject;
    const note = embed && !translator
      ? `${name} is reversible already, so it is not embedded`
      : translation?.note;
    tell([
      ...subject.language.warnings?.(subject.program) ?? [],
      ...note ? [{ message: note }] : [],
    ], "note");
    output.emit(() => language.print(program, format));
  },
};
