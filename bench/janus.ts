/** Janus beside Jana and the classic interpreter, where JANA_BIN and JANUS_CLASSIC_BIN name them. */
import { JOBS, LONG } from "./janus_jobs.ts";
import { duration, execute, figure, heading, row, scratch, time, timeVolte } from "./measure.ts";
import { binary, timePeer } from "./peers.ts";

const JANA = binary("JANA_BIN"), CLASSIC = binary("JANUS_CLASSIC_BIN");

/** The classic interpreter takes its commands from a prompt, and ends with the status 0 or 1. */
function timeClassic(file: string): Promise<number> {
  const script = 'printf "call main\\nsymbols\\nquit\\n" | "$0" "$1" | grep -c 0x';
  return time(() => execute("sh", ["-c", script, CLASSIC!, file]));
}

/** A size that takes a whole process about a second, and its time. */
async function aboutASecond(
  text: (n: number) => string,
  timeOf: (file: string) => Promise<number>,
): Promise<{ n: number; ms: number }> {
  for (let n = 10;;) {
    const ms = await timeOf(scratch("job.ja", text(n)));
    if (ms > 800) return { n, ms };
    n = Math.ceil(n * Math.min(1100 / ms, 1e3) * (ms < 200 ? 2 : 1));
  }
}

export async function janus(): Promise<void> {
  heading("Janus", "Job", "One turn", "Turns a second", "Its own interpreter", "Ratio");
  for (const { name, unit, classic, text } of JOBS) {
    const rate = async (timeOf: (file: string) => Promise<number>): Promise<number> => {
      const { n, ms } = await aboutASecond(text, timeOf);
      return 1000 * n / ms;
    };
    const ours = await rate((file) => timeVolte("run", file));
    const theirs = (classic ? CLASSIC : JANA) &&
      await rate(classic ? timeClassic : (file) => timePeer(JANA, file));
    row(
      name,
      unit,
      figure(ours),
      ...theirs ? [figure(theirs), `${figure(ours / theirs)}×`] : ["skipped", ""],
    );
  }
  heading("A Janus program of 10,000 lines", "Job", "Volte", "Jana");
  const long = scratch("long.ja", LONG);
  for (const [command, ...flags] of [["run"], ["invert", "-i"]]) {
    const theirs = JANA ? duration(await timePeer(JANA, ...flags, long)) : "skipped";
    row(command, duration(await timeVolte(command, long)), theirs);
  }
}
