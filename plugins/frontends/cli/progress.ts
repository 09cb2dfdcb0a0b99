import { counted, grouped } from "../../kit/mod.ts";
import { status, tell } from "./terminal.ts";

function duration(seconds: number): string {
  return seconds < 100
    ? `${Math.ceil(seconds)} s`
    : seconds < 6000
    ? `${Math.round(seconds / 60)} min`
    : `${grouped(Math.round(seconds / 3600))} h`;
}

/** Shows how far a sweep is, and says so if it starts from recorded work. */
export function progressBar(): (done: number, total: number) => void {
  let first: number | undefined, shown = 0;
  const started = performance.now();
  return (done, total) => {
    if (first === undefined && done > 0) {
      tell(
        [{
          message: `going on after ${counted(done, "machine")} of ${
            grouped(total)
          }, which the folder records as done`,
        }],
        "note",
      );
    }
    first ??= done;
    if (done === first || performance.now() - shown < 100) return;
    shown = performance.now();
    const rate = (done - first) / (shown - started) * 1000,
      bar = "█".repeat(24 * done / total).padEnd(24, "░");
    status(
      `${bar} ${grouped(done)} of ${grouped(total)}, ${grouped(Math.round(rate))}/s, ${
        duration((total - done) / rate)
      } left`,
    );
  };
}
