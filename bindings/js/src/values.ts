/** Refers to one object. It is the same after a save and on every peer. */
export type ObjectId = number;

/** An object by handle or by name. A container may also be `"player.backpack"`. */
export type Ref = ObjectId | string;

/** Any object, by its kind and name or by its handle. */
export type ObjectRef =
  | { id: ObjectId }
  | { container: Ref }
  | { actor: Ref }
  | { bench: Ref }
  | { robot: Ref }
  | { pickup: Ref }
  | { job: Ref };

/** `"chest/0"`, a container and a slot, or a ground stack's handle. */
export type StackRef = string | ObjectId | { container: Ref; slot: number };

/** Wherever a list is expected, one value will do. */
export type List<T> = T | readonly T[];

export type Point = readonly [x: number, y: number, z?: number];

/** What vars, props and a stack's data are made of. */
export type Value = boolean | number | string | readonly Value[] | Data;
export interface Data {
  readonly [key: string]: Value;
}

/** `"iron_ore"`, `"2 iron_ore"`, `"3 #planks"`, `"2 coal|charcoal"`, or the long form. */
export type Amount = string | { item: string; count?: number; durability?: number; data?: Data };

/** Counts by the name of an item or a currency. */
export type Counts = Record<string, number>;

export type Role = "match" | "storage" | "provider" | "private";
export type Trigger = "contact" | "press" | "hold";
export type RobotStatus = "idle" | "working" | "charging" | "broken" | "carried";
export type JobState =
  "queued" | "running" | "paused" | "blocked" | "completed" | "cancelled" | "failed";

/** Factors for the crafts that match its filters. */
export interface Modifier {
  station?: string;
  recipe?: string;
  time?: number;
  cost?: number;
  output?: number;
}
