import { Sampler } from "../glue/haulcraft.js";

import type { Economy } from "./economy.js";
import { call, callJson } from "./module.js";

/** What a bench or a robot spends time on. */
export type Activity = "busy" | "starved" | "blocked" | "stopped" | "charging" | "stocked" | "idle";

/** One item over time. */
export interface Stock {
  name: string;
  /** How many exist, and how many of those lie on the ground. */
  total: number[];
  ground: number[];
  /** How many entered and left the economy, in all. */
  made: number;
  used: number;
  made_per_minute: number[];
  used_per_minute: number[];
}

/** How a bench, a robot or the whole fleet spent its time. */
export interface Usage {
  name: string;
  /** `subject` is the item that it mostly made, lacked or had no room for. */
  activities: { activity: Activity; share: number; shares: number[]; subject: string | null }[];
}

/** What holds an economy back. */
export interface Bottleneck {
  name: string;
  /** Whether it is the robots, and not a bench. */
  fleet: boolean;
  activity: Activity;
  share: number;
  /** What is wrong and what would help. */
  message: string;
}

/** Every list of numbers has one for each of `seconds`. */
export interface Samples {
  seconds: number[];
  items: Stock[];
  benches: Usage[];
  /** The first few. */
  robots: Usage[];
  fleet: Usage | null;
  deliveries_per_minute: number[];
  bottleneck: Bottleneck | null;
  /** Whether there were too many items or benches to follow them all. */
  partial: boolean;
}

/** Samples an economy for charts. It keeps a bounded number of points, however long it goes on. */
export class Series {
  #sampler: Sampler | undefined;

  private constructor(sampler: Sampler) {
    this.#sampler = sampler;
  }

  /** Starts with the economy as it is now. */
  static of(economy: Economy): Series {
    return new Series(call(() => new Sampler(economy.inner)));
  }

  get #inner(): Sampler {
    if (!this.#sampler) throw new Error("this series has been freed");
    return this.#sampler;
  }

  /** Takes a sample, and says in how many ticks the next is wanted. */
  sample(economy: Economy): number {
    return this.#inner.sample(economy.inner);
  }

  read(): Samples {
    return callJson(() => this.#inner.read());
  }

  clone(): Series {
    return new Series(this.#inner.fork());
  }

  free(): void {
    this.#sampler?.free();
    this.#sampler = undefined;
  }
}
