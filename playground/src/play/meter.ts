// How much of each item was made and used, read from the ledger on every whole second.

import type { Economy } from "haulcraft";

/** The spans that a rate can be taken over, in seconds, shortest first. */
export const WINDOWS = [10, 60] as const;
const MOST_POINTS = 300;

export type Flow = "made" | "used";

interface Reading {
  second: number;
  /** By item, since the economy began. */
  sums: ReadonlyMap<string, Record<Flow, number>>;
}

/** A moment, with the reading at the start of each window that ends on it. */
interface Point {
  end: Reading;
  starts: Reading[];
}

function read(economy: Economy, second: number): Reading {
  const rows = Object.entries(economy.query({ get: "ledger" })).map(
    ([item, { entered, total }]) => {
      const made = Object.values(entered).reduce((sum, count) => sum + count, 0);
      return [item, { made, used: made - total }] as const;
    },
  );
  return { second, sums: new Map(rows) };
}

const between = (start: Reading, end: Reading, item: string, flow: Flow) =>
  (end.sums.get(item)?.[flow] ?? 0) - (start.sums.get(item)?.[flow] ?? 0);

const perMinute = (count: number, seconds: number) => (seconds > 0 ? (60 * count) / seconds : 0);

/** A long run keeps fewer moments, but what it says of any moment never changes. */
export class Meter {
  /** The readings that a window can still reach, oldest first. */
  #recent: Reading[] = [];
  #points: Point[] = [];
  /** The seconds from one point to the next. */
  #stride = 1;

  /** The second that is to be read next. */
  get due(): number {
    return (this.#recent.at(-1)?.second ?? -1) + 1;
  }

  take(economy: Economy): void {
    const end = read(economy, this.due);
    this.#recent = [...this.#recent.slice(-WINDOWS.at(-1)!), end];
    const starts = WINDOWS.map((window) => this.#recent.at(-1 - window) ?? this.#recent[0]!);
    if (this.#points.length > MOST_POINTS) this.#stride *= 2;
    const kept = this.#points.filter((point) => point.end.second % this.#stride === 0);
    this.#points = [...kept, { end, starts }];
  }

  clone(): Meter {
    const copy = new Meter();
    [copy.#recent, copy.#points, copy.#stride] = [this.#recent, this.#points, this.#stride];
    return copy;
  }

  /** The moments that the lists below have a number for. */
  get seconds(): number[] {
    return this.#points.map(({ end }) => end.second);
  }

  /** A minute, over the window before each moment, or since the start if that is shorter. */
  rates(item: string, flow: Flow, window: (typeof WINDOWS)[number]): number[] {
    return this.#points.map(({ end, starts }) => {
      const start = starts[WINDOWS.indexOf(window)]!;
      return perMinute(between(start, end, item, flow), end.second - start.second);
    });
  }

  /** From the start until a moment: how many in all, and how many a minute. */
  sinceStart(item: string, flow: Flow, point: number): { total: number; average: number } {
    const { end } = this.#points.at(point) ?? this.#points.at(-1)!;
    const total = between(this.#points[0]!.end, end, item, flow);
    return { total, average: perMinute(total, end.second) };
  }
}
