/** Goods come in lumps, so a rate is averaged over at least this long. */
const SHORTEST_WINDOW_SECONDS = 10;

/** A tenth of the whole time, in round figures. */
export function windowFor(seconds: readonly number[]): number {
  const tenth = (seconds.at(-1) ?? 0) / 10;
  return Math.max(1, Math.round(tenth / SHORTEST_WINDOW_SECONDS)) * SHORTEST_WINDOW_SECONDS;
}

/** The mean over the `window` before each point, of rates that hold from one point to the next. */
function averaged(seconds: readonly number[], rates: readonly number[], window: number): number[] {
  return seconds.map((now, point) => {
    let sum = 0;
    for (let at = point; at > 0 && seconds[at]! > now - window; at--) {
      sum += rates[at]! * (seconds[at]! - Math.max(seconds[at - 1]!, now - window));
    }
    return sum / window;
  });
}

/** Averaged twice, since one window beats against a recipe's own period and draws a saw. */
export function smoothed(
  seconds: readonly number[],
  rates: readonly number[],
  window: number,
): number[] {
  return averaged(seconds, averaged(seconds, rates, window), window / 2);
}
