import {
  type Command,
  type Economy,
  type Job,
  type Outcome,
  type Run,
  type Samples,
  Series,
  type Step,
} from "haulcraft";

import { Meter } from "./meter";

/** A snapshot is taken after this much simulating, which bounds the cost of going back. */
const MILLISECONDS_PER_SNAPSHOT = 1000;
const MOST_SNAPSHOTS = 8;
/** A sample looks at every robot, so a crowd is sampled less often. */
const ROBOTS_SAMPLED_PER_TICK = 500;
/** A world with a short script, or none, still has a timeline to drag. */
const SHORTEST_SECONDS = 30;
/** In ticks. The wall clock is looked at between slices. */
const LONGEST_SLICE = 1024;

/** A moment, with all that it takes to go on from there. */
interface Snapshot {
  run: Run;
  series: Series;
  meter: Meter;
  /** The tick on which the next sample is due. */
  sampleAt: number;
  /** How many of the user's commands it has had. */
  applied: number;
}

const copy = (it: Snapshot): Snapshot => ({
  ...it,
  run: it.run.clone(),
  series: it.series.clone(),
  meter: it.meter.clone(),
});

function release({ run, series }: Snapshot): void {
  run.free();
  series.free();
}

/**
 * A run that can go back. The library is deterministic, so the past is found again by playing on
 * from a snapshot and repeating what the user did.
 */
export class Timeline {
  #present: Snapshot;
  #snapshots: Snapshot[];
  readonly #commands: { tick: number; command: Command }[] = [];
  readonly #hasScriptedRequests: boolean;
  #effort = 0;
  #reached = 0;
  readonly #scriptTicks: number;
  readonly #leastSampleGap: number;

  constructor(run: Run, steps: readonly Step[]) {
    run.play(0);
    const meter = new Meter();
    meter.take(run.economy);
    this.#present = { run, series: Series.of(run.economy), meter, sampleAt: 1, applied: 0 };
    this.#snapshots = [copy(this.#present)];
    this.#leastSampleGap = Math.floor(run.economy.layer("robots").length / ROBOTS_SAMPLED_PER_TICK);
    this.#hasScriptedRequests = steps.some((step) => step.do === "request");
    const seconds = steps.reduce((sum, step) => sum + (step.seconds ?? 0), 0);
    this.#scriptTicks = Math.ceil(Math.max(seconds, SHORTEST_SECONDS) * run.economy.ticksPerSecond);
  }

  get run(): Run {
    return this.#present.run;
  }

  get economy(): Economy {
    return this.#present.run.economy;
  }

  get now(): number {
    return this.economy.now;
  }

  /** The end of the script, or the latest tick that was seen. */
  get length(): number {
    return Math.max(this.#scriptTicks, this.#reached);
  }

  get meter(): Meter {
    return this.#present.meter;
  }

  /** The requests among the jobs, which are too many to read in a large world that has none. */
  requests(): Job[] {
    const isAsked = this.#commands.some(({ command }) => command.do === "request");
    if (!isAsked && !this.#hasScriptedRequests) return [];
    return this.economy.query({ get: "jobs" }).filter(({ plan }) => plan !== null);
  }

  /** From the start until now. */
  samples(): Samples {
    return this.#present.series.read();
  }

  /** Moves towards a tick for no more than about `milliseconds`, and says whether it got there. */
  seek(tick: number, milliseconds: number): boolean {
    const start = performance.now();
    const snapshot = this.#snapshots.findLast(({ run }) => run.economy.now <= tick)!;
    if (tick < this.now || snapshot.run.economy.now > this.now) this.#restore(snapshot);
    this.#repeatCommands();
    for (let slice = 1; this.now < tick; slice = Math.min(2 * slice, LONGEST_SLICE)) {
      const nextCommand = this.#commands[this.#present.applied]?.tick ?? Infinity;
      const nextLook = Math.min(this.#present.sampleAt, this.#readingAt);
      this.#pass(Math.min(tick, nextCommand, nextLook, this.now + slice) - this.now);
      this.#repeatCommands();
      if (performance.now() - start > milliseconds) break;
    }
    this.#reached = Math.max(this.#reached, this.now);
    this.#effort += performance.now() - start;
    if (this.#effort > MILLISECONDS_PER_SNAPSHOT) this.#remember();
    return this.now >= tick;
  }

  /** Changes the present, and so forgets the future. It throws the library's refusal. */
  execute(command: Command): Outcome {
    const outcome = this.economy.execute(command);
    this.economy.advance(0);
    this.#commands.splice(this.#present.applied++, Infinity, { tick: this.now, command });
    this.#keepSnapshots(({ run }) => run.economy.now <= this.now);
    this.#reached = this.now;
    return outcome;
  }

  /** Goes to the start, and forgets what the user did. */
  restart(): void {
    this.#commands.length = 0;
    this.#keepSnapshots((_, index) => index === 0);
    this.#restore(this.#snapshots[0]!);
    this.#reached = 0;
  }

  free(): void {
    this.#keepSnapshots(() => false);
    release(this.#present);
  }

  /** The tick on which the meter is read next. */
  get #readingAt(): number {
    return this.meter.due * this.economy.ticksPerSecond;
  }

  /** The world goes on when the script is over. */
  #pass(ticks: number): void {
    const until = this.now + ticks;
    if (!this.#present.run.play(ticks)) this.economy.advance(until - this.now);
    if (until === this.#readingAt) this.meter.take(this.economy);
    if (until < this.#present.sampleAt) return;
    const wanted = this.#present.series.sample(this.economy);
    this.#present.sampleAt = until + Math.max(wanted, this.#leastSampleGap);
  }

  #repeatCommands(): void {
    while (this.#commands[this.#present.applied]?.tick === this.now) {
      this.economy.execute(this.#commands[this.#present.applied++]!.command);
      this.economy.advance(0);
    }
  }

  #restore(snapshot: Snapshot): void {
    release(this.#present);
    [this.#present, this.#effort] = [copy(snapshot), 0];
  }

  #remember(): void {
    this.#effort = 0;
    if (this.now <= this.#snapshots.at(-1)!.run.economy.now) return;
    if (this.#snapshots.length === MOST_SNAPSHOTS)
      this.#keepSnapshots((_, index) => index % 2 === 0);
    this.#snapshots.push(copy(this.#present));
  }

  #keepSnapshots(keeps: (snapshot: Snapshot, index: number) => boolean): void {
    const kept = this.#snapshots.filter(keeps);
    for (const snapshot of this.#snapshots) if (!kept.includes(snapshot)) release(snapshot);
    this.#snapshots = kept;
  }
}
