import type { ObjectId } from "./values.js";

/** A family of events that can be subscribed to. */
export type Topic =
  | "objects"
  | "slots"
  | "items"
  | "ground"
  | "ledger"
  | "actors"
  | "crafting"
  | "effects"
  | "pickups"
  | "robots"
  | "walks"
  | "cues";

/** Something that happened. Its other fields depend on `event`. */
export interface EconomyEvent {
  /** Its kind, such as `crafted`, `slot_changed` or `cue`. */
  event: string;
  tick: number;
  seconds: number;
  /** A sentence for a log. */
  text: string;
  /** What it happened to, and that object's name. */
  object?: ObjectId | null;
  label?: string;
  [field: string]: unknown;
}
