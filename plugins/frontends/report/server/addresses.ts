/** The address of each state. The server keeps those that are too large for one. */
import type { Registry } from "../../../kit/mod.ts";
import { Recent } from "../recent.ts";
import { addressOf, digest, type ProgramText, type State } from "../state.ts";

/** Longer addresses do not get through servers and browsers. */
const LONGEST_ADDRESS = 30_000;
const MOST_KEPT = 32;

export class Addresses {
  readonly kept = new Recent<State>(MOST_KEPT);

  /** `first` is the program that an address without one stands for. */
  constructor(readonly registry: Registry, readonly first?: ProgramText) {}

  of(sent: State): string {
    // The form names L only for the sake of an edited interpreter.
    const settings = sent.settings.filter(([key]) => key !== "L" || sent.interpreter !== undefined);
    const state = this.#named({ ...sent, settings }), address = addressOf(state);
    if (address.length <= LONGEST_ADDRESS) return address;
    const name = digest(address);
    this.kept.set(name, { ...state, kept: true });
    return `/?kept=${name}`;
  }

  /** A form always sends its machine; where that is a built-in one, its name makes a better address. */
  #named(state: State): State {
    const { machine } = state;
    const isTyped = (text?: string): boolean => text?.replaceAll("\r\n", "\n") === machine;
    if (machine === undefined) return state;
    if (isTyped(this.first?.text) && state.start === this.first?.start) {
      return { ...state, machine: undefined };
    }
    const program = this.registry.all("language")
      .flatMap(({ examples = {} }) => Object.entries(examples))
      .find(([, { text }]) => isTyped(text))?.[0];
    return program ? { ...state, machine: undefined, program } : state;
  }
}
