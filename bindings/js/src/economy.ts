import { Layer as LayerNumber, type Simulation } from "../glue/haulcraft.js";

import { type Entry, isAsking, keep, type Kept, newKey } from "./dispatch.js";
import type { Imported, Untrusted } from "./exported.js";
import { type Layer, Rows } from "./layers.js";
import type { Adjustment, Answer, Command, Query } from "./messages.js";
import { bytesOf, call, callJson, encode } from "./module.js";
import type { Advanced, EconomyEvent, Outcome, Questions } from "./protocol.js";
import { Feed } from "./replica.js";
import type { Scenario } from "./scenario.js";
import type {
  Authority,
  ContainerRule,
  CraftModifier,
  CraftValidator,
  Navigator,
  OutputRouter,
} from "./seams.js";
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
  /** The code that the module may call, which it refers to only weakly. */
  #kinds: readonly Kept[];
  readonly #seams: Map<number, Kept>;

  /** @internal */
  constructor(simulation: Simulation, kinds: readonly Kept[], seams = new Map<number, Kept>()) {
    this.#simulation = simulation;
    this.#kinds = kinds;
    this.#seams = seams;
  }

  /** Wraps a copy of this one's simulation. @internal */
  around(copy: Simulation): Economy {
    return new Economy(copy, this.#kinds, new Map(this.#seams));
  }

  /** @internal */
  get inner(): Simulation {
    if (isAsking()) throw new Error("a seam may not use an economy");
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

  /**
   * Carries out a command from the player of the actor `sender`, if every installed authority
   * allows it. With none installed, all are refused.
   * @throws {HaulcraftError} If it is refused.
   */
  executeAs(sender: ObjectId, command: Command): Outcome {
    // A missing sender must not pass for the host.
    return callJson(() => this.inner.execute(encode(command), Number(sender)));
  }

  /** Creates a scenario's starting world, in an economy that was made `empty`. @throws {FileError} */
  populate(scenario: Scenario): void {
    call(() => this.inner.populate(scenario.inner));
  }

  /** Installs a router, which is asked before older ones. It gives the token for `uninstall`. */
  installRouter(name: string, route: OutputRouter): number {
    return this.#install("router", name, { route });
  }

  /** Installs a condition on accepting a craft. */
  installValidator(name: string, validate: CraftValidator): number {
    return this.#install("validator", name, { validate });
  }

  /** Installs a modifier of every craft. */
  installModifier(name: string, modifier: CraftModifier): number {
    return this.#install("modifier", name, modifier);
  }

  /** Installs a rule for the containers that list `name` in their `rules`. */
  installRule(name: string, allows: ContainerRule): number {
    return this.#install("rule", name, { allows });
  }

  /** Installs a navigator for the robots whose `navigation` is `name`. */
  installNavigator(name: string, navigator: Navigator): number {
    return this.#install("navigator", name, navigator);
  }

  /** Installs an authority over `executeAs`. */
  installAuthority(name: string, judge: Authority): number {
    return this.#install("authority", name, { judge });
  }

  /** Installs the authority that allows a player their own actor, and what is within reach of it. */
  installWithinReach(name: string, reach: number): number {
    const key = newKey();
    call(() => this.inner.install_within_reach(name, reach, key));
    return key;
  }

  #install(seam: string, name: string, entry: Entry): number {
    const kept = keep(seam, entry);
    call(() => this.inner.install(seam, name, kept.key));
    this.#seams.set(kept.key, kept);
    return kept.key;
  }

  /** Removes an installed seam, in any order. Clones keep theirs. */
  uninstall(token: number): void {
    call(() => this.inner.uninstall(token));
    this.#seams.delete(token);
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
  load(save: Uint8Array | string, options: Untrusted = {}): Adjustment[] {
    return callJson(() => this.inner.load(bytesOf(save), options.memory));
  }

  /** Goes on under another scenario's content: a hot reload. */
  setContent(scenario: Scenario): Adjustment[] {
    const adjustments: Adjustment[] = callJson(() => this.inner.set_content(scenario.inner));
    this.#kinds = scenario.kinds;
    return adjustments;
  }

  /** Takes objects out, with all that they hold. They then exist nowhere else. */
  export(objects: readonly ObjectId[]): Uint8Array {
    return call(() => this.inner.export_objects(Float64Array.from(objects), false));
  }

  /** As `export`, but readable. */
  exportJson(objects: readonly ObjectId[]): string {
    const bytes = call(() => this.inner.export_objects(Float64Array.from(objects), true));
    return new TextDecoder().decode(bytes);
  }

  /** Brings exported objects in, under new handles. @throws {HaulcraftError} As `load` does. */
  import(exported: Uint8Array | string, options: Untrusted = {}): Imported {
    return callJson(() => this.inner.import_objects(bytesOf(exported), options.memory));
  }

  /**
   * Begins to record every command and advance.
   * @param options.checkEvery The fewest ticks between two checks, each of which costs a hash.
   */
  startRecording(options: { checkEvery?: number } = {}): void {
    call(() => this.inner.start_recording(options.checkEvery ?? 0));
  }

  /** Ends the recording, and gives its text, which `haulcraft replay` also reads. */
  finishRecording(): string {
    return call(() => this.inner.finish_recording());
  }

  /**
   * Replaces the state with a recording's start, and runs it all again.
   * @throws {HaulcraftError} `bad_recording`, or `diverged` with the `tick` and the `parts`.
   */
  replay(recording: string): void {
    call(() => this.inner.replay(recording));
  }

  /** Opens a feed for one client's `Replica`. */
  openFeed(): Feed {
    return new Feed(this, this.inner.open_feed());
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

  /** A copy with a future of its own. It has the same seams and recording so far, but no feeds. */
  clone(): Economy {
    return this.around(this.inner.fork_economy());
  }

  /** Releases its memory now, in place of when the garbage collector comes. */
  free(): void {
    if (this.#simulation) this.inner.free();
    this.#simulation = undefined;
  }
}
