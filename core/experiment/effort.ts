/** How much work a result is worth. A check must not take hours because a sample never halts. */
export interface Effort {
  /** Steps of the program on one sample. */
  readonly program: number;
  /** The same where an interpreter runs it, whose steps are far smaller. */
  readonly interpretedProgram: number;
  /** Steps of the interpreter on the next sample, when it has `spent` some on the earlier ones. */
  interpreter(spent: number, programSize: number, residualSize: number): number;
  /** Steps of a residual on one sample. */
  residual(size: number): number;
  /** The steps after which a residual is not going to halt, where the interpreter halted in `steps`. */
  afterInterpreter(steps: number): number;
  /** The same, where only the program itself was seen to halt. */
  afterProgram(steps: number, programSize: number): number;
  /** A residual above this size is not kept, and gets its labels only when it is asked for. */
  readonly largestKept: number;
}
