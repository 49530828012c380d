import { Layer as LayerNumber, type Simulation } from "../glue/haulcraft.js";

import { type Layer, Rows } from "./layers.js";
import type { Adjustment, Answer, Command, Query } from "./messages.js";
import { call, callJson, encode } from "./module.js";
import type { Advanced, EconomyEvent, Outcome, Questions } from "./protocol.js";
import type { Scenario } from "./scenario.js";
import type { ObjectId } from "./values.js";

const LAYERS: Record<Layer, LayerNumber> = {
  robots: LayerNumber.Robots,
  legs: LayerNumber.Legs,
  ground: LayerNumber.Ground,
  containers: LayerNumber.Containers,
  benches: LayerNumber.Benches,
  actors: LayerNumber.Actors,
  pickups: LayerNumber.Pickups,
};

/** All the state of one game. Get one from `Scenario.economy`. */
export class Economy {
  #simulation: Simulation | undefined;

  /** @internal */
  constructor(simulation: Simulation) {
    this.#simulation = simulation;
  }

  /** @internal */
  get inner(): Simulation {
    if (!this.#simulation) throw new Error("this economy has been freed");
    return this.#simulation;
  }

  /** The present tick. */
  get now(): number {
    return this.inner.now();
  }

  get ticksPerSecond(): number {
    return this.inner.ticks_per_second();
  }

  /**
   * Carries out a command, wholly or not at all.
   * @throws {HaulcraftError} If it is refused.
   */
  execute(command: Command): Outcome {
    return callJson(() => this.inner.execute(encode(command)));
  }

  /** @throws {HaulcraftError} For an unknown name or a stale handle. */
  query<Word extends keyof Questions>(query: Query<Word>): Answer<Word> {
    return callJson(() => this.inner.query(encode(query)));
  }

  /** Lets whole ticks pass. With a budget of work it may stop early, and tells how many are left. */
  advance(ticks: number, budget?: number): Advanced {
    return callJson(() => this.inner.advance(ticks, budget));
  }

  /** Takes the events since the last call, oldest first. */
  drainEvents(): EconomyEvent[] {
    return callJson(() => this.inner.drain_events());
  }

  /** The state hash, as 16 hexadecimal digits. It is the same on every platform. */
  hash(): string {
    return this.query({ get: "hash" });
  }

  /** The state, compressed. The native library reads the same saves. */
  save(): Uint8Array {
    return this.inner.save();
  }

  /** The state, readable. */
  saveJson(): string {
    return this.inner.save_json();
  }

  /**
   * Replaces the state with a save of either form.
   * @throws {HaulcraftError} If it cannot be loaded. The state is then as it was.
   */
  load(save: Uint8Array | string): Adjustment[] {
    const bytes = typeof save === "string" ? new TextEncoder().encode(save) : save;
    return callJson(() => this.inner.load(bytes));
  }

  /** Goes on under another scenario's content: a hot reload. */
  setContent(scenario: Scenario): Adjustment[] {
    return callJson(() => this.inner.set_content(scenario.inner));
  }

  /** An object's name, or its kind and number if it has none. */
  label(id: ObjectId): string | undefined {
    return this.inner.label(id);
  }

  /**
   * Things to draw.
   * @param options.space Default: the main space.
   * @param options.fraction A `Clock`'s fraction, which moves robots on between ticks.
   */
  layer<L extends Layer>(layer: L, options: { space?: string; fraction?: number } = {}): Rows<L> {
    if (!Object.hasOwn(LAYERS, layer)) throw new RangeError(`there is no layer ${layer}`);
    const { space, fraction = 0 } = options;
    return new Rows(
      layer,
      call(() => this.inner.layer(LAYERS[layer], space, fraction)),
    );
  }

  /** The spaces, besides the main one, that have something in them. */
  spaces(): string[] {
    return this.inner.spaces();
  }

  /** A copy with a future of its own. */
  clone(): Economy {
    return new Economy(this.inner.fork_economy());
  }

  /** Releases its memory now, in place of when the garbage collector comes. */
  free(): void {
    this.#simulation?.free();
    this.#simulation = undefined;
  }
}
