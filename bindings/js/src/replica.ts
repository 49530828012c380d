import { Client } from "../glue/haulcraft.js";

import type { Economy } from "./economy.js";
import { call, callJson, encode } from "./module.js";
import type { Counts, Data, ObjectId } from "./values.js";

/** What a client may see from outside, and what is open to it. */
export interface Sight {
  /** An actor, who sees all within `radius`, and into what is within `reach` and its team's. */
  around?: ObjectId;
  radius?: number;
  reach?: number;
  see?: readonly ObjectId[];
  open?: readonly ObjectId[];
  /** Takes back what the others show. */
  hide?: readonly ObjectId[];
}

/** An object as a client sees it, with the fields of its `type`. */
export interface Seen {
  id: ObjectId;
  type: "container" | "ground" | "actor" | "bench" | "job" | "robot" | "pickup";
  name: string | null;
  user: number;
  /** Whether the client is shown what it holds and knows. */
  open: boolean;
  vars: Data;
  containers: Record<string, ObjectId>;
  at?: [number, number, number] | null;
  /** Of a container. */
  holds?: Counts;
  /** A robot's fuel, a job's progress or a bench's fire. */
  gauge?: { ticks: number; fraction: number | null };
  [field: string]: unknown;
}

/** An event as a client is told it, with the fields of its kind. */
export interface SeenEvent {
  event: string;
  tick: number;
  object: ObjectId;
  [field: string]: unknown;
}

/** What an update brought. */
export interface News {
  tick: number;
  ticks_per_second: number;
  /** Whether it replaced all that the replica had. */
  snapshot: boolean;
  events: SeenEvent[];
  /** The objects that came into sight, or changed in a way that no event tells. */
  whole: ObjectId[];
  gone: ObjectId[];
}

/** Makes the updates for one client. Get one from `Economy.openFeed`. */
export class Feed {
  readonly #economy: Economy;
  readonly #number: number;

  /** @internal */
  constructor(economy: Economy, number: number) {
    this.#economy = economy;
    this.#number = number;
  }

  /** The next text to send, reliably and in order. Its events still wait for `drainEvents`. */
  update(sight: Sight): string {
    return call(() => this.#economy.inner.update_feed(this.#number, encode(sight)));
  }

  /** Makes the next update a snapshot: for a client that connects again, or has lost one. */
  restart(): void {
    call(() => this.#economy.inner.restart_feed(this.#number));
  }

  /** Stops keeping events for it. */
  close(): void {
    call(() => this.#economy.inner.close_feed(this.#number));
  }
}

/** A client's read-only copy of the objects that it may see. It needs no content. */
export class Replica {
  #client: Client | undefined = call(() => new Client());

  get #inner(): Client {
    if (!this.#client) throw new Error("this replica has been freed");
    return this.#client;
  }

  /** Takes a feed's next update. @throws {HaulcraftError} `out_of_order` or `bad_update`. */
  apply(update: string): News {
    return callJson(() => this.#inner.apply(update));
  }

  /** One object if it is in sight, as it will be `ticks` after the last update. */
  object(id: ObjectId, ticks = 0): Seen | undefined {
    return callJson<Seen | null>(() => this.#inner.read(Number(id), ticks)) ?? undefined;
  }

  /** Every object in sight. */
  objects(ticks = 0): Seen[] {
    return callJson(() => this.#inner.read(undefined, ticks));
  }

  /** Releases its memory now, in place of when the garbage collector comes. */
  free(): void {
    this.#client?.free();
    this.#client = undefined;
  }
}
