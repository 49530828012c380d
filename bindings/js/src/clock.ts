/** Turns frame time into whole ticks, and keeps the remainder. */
export class Clock {
  readonly #ticksPerSecond: number;
  #fraction = 0;

  constructor(ticksPerSecond: number) {
    this.#ticksPerSecond = ticksPerSecond;
  }

  /** The ticks to advance by after some seconds. A gap that is no positive number gives none. */
  ticks(seconds: number): number {
    if (!(seconds > 0 && Number.isFinite(seconds))) return 0;
    const total = this.#fraction + seconds * this.#ticksPerSecond;
    this.#fraction = total % 1;
    return Math.floor(total);
  }

  /** How far the frame is into the next tick, from 0 to 1, for drawing between ticks. */
  get fraction(): number {
    return this.#fraction;
  }
}
