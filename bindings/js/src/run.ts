import type { Economy } from "./economy.js";
import type { Diagnostic } from "./errors.js";
import type { RobotStatus, Topic } from "./protocol.js";
import { call, callJson } from "./module.js";
import type { Counts } from "./values.js";

export interface RunOptions {
  /** In place of the script's seed. */
  seed?: number;
  /** Goes on after a failed step. */
  keepGoing?: boolean;
  /** Keeps these events, and cues, until they are drained. Default: none. */
  topics?: readonly Topic[];
}

export interface StepResult {
  ok: boolean;
  /** The code that it was refused with, expected or not. */
  error?: string;
  message?: string;
  line?: number;
}

/** What `haulcraft run --json` prints. */
export interface Summary {
  ok: boolean;
  seconds: number;
  hash: string;
  deliveries: number;
  containers: Record<string, Counts>;
  ground: Counts;
  robots: Record<
    string,
    { status: RobotStatus; fuel: number | null; distance: number; deliveries: number }
  >;
  steps: StepResult[];
}

/** A scenario's script in play. Get one from `Scenario.run`. */
export class Run {
  /** The run's own economy, to read or to change between steps. */
  readonly economy: Economy;

  /** @internal */
  constructor(economy: Economy) {
    this.economy = economy;
  }

  /** Runs steps until `ticks` have passed, even in mid-wait, and says whether any are left. */
  play(ticks: number): boolean {
    return call(() => this.economy.inner.play(ticks));
  }

  /** Runs all the steps that are left. */
  finish(): Summary {
    call(() => this.economy.inner.play());
    return this.summary();
  }

  summary(): Summary {
    return callJson(() => this.economy.inner.summary());
  }

  /** How many steps have ended, which is also the index of the next. */
  get stepsDone(): number {
    return this.economy.inner.steps_done();
  }

  /** Each step that has failed, with its line. */
  failures(): Diagnostic[] {
    return callJson(() => this.economy.inner.failures());
  }

  /** A snapshot to go back to. */
  clone(): Run {
    return new Run(this.economy.around(this.economy.inner.fork()));
  }

  /** Releases its memory, and its economy's. */
  free(): void {
    this.economy.free();
  }
}
