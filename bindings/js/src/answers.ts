import type { Refusal } from "./errors.js";
import type { Counts, Data, ObjectId, JobState, RobotStatus, Role, Trigger } from "./values.js";

export type Position = [x: number, y: number, z: number];

/** What every object in the world has. */
export interface Placed {
  id: ObjectId;
  name: string;
  user: number;
  vars: Data;
  at: Position;
  space: string | null;
  team: string | null;
}

export interface Stack {
  item: string;
  count: number;
  durability?: number;
  data?: Data;
  /** In seconds. */
  spoils_in?: number;
  /** The inside of a bag. */
  contents?: ObjectId;
  robot?: ObjectId;
}

/** An amount: `item` as it was written, and the `items` that will do. */
export interface Selection {
  item: string;
  items: string[];
  count: number;
  durability: number | null;
  data: Data | null;
}

export interface Container extends Placed {
  kind: string | null;
  owner: ObjectId | null;
  revision: number;
  slots: number;
  grid: [width: number, height: number] | null;
  equip: string[];
  weight: number;
  max_weight: number | null;
  role: Role;
  /** Null if it takes anything. */
  accepts: Selection[] | null;
  limits: Selection[];
  spoil_rate: number;
  wants: Selection[];
  priority: number;
  holds: Counts;
  stacks: (Stack & { slot: number; turns?: number })[];
}

export interface GroundStack extends Stack {
  id: ObjectId;
  at: Position;
  space: string | null;
  team: string | null;
  /** The tick that it fell on. */
  since: number;
  claimed_by: ObjectId | null;
  forbidden: boolean;
}

export interface Actor extends Placed {
  health: number | null;
  max_health: number | null;
  level: number;
  tags: string[];
  wallet: Counts;
  containers: Record<string, ObjectId>;
  main: ObjectId | null;
  cooldowns: { effect?: string; group?: string; recipe?: string; seconds_left: number }[];
}

export interface Bench extends Placed {
  kind: string | null;
  inert: boolean;
  station: string | null;
  cap: number;
  speed: number;
  input: ObjectId | null;
  output: ObjectId | null;
  fuel: ObjectId | null;
  burn_seconds_left: number;
  containers: Record<string, ObjectId>;
  jobs: ObjectId[];
  /** An order without a count repeats for ever. */
  orders: { recipe: string; count: number | null; supply: number }[];
}

export interface Job {
  id: ObjectId;
  name: string;
  user: number;
  vars: Data;
  recipe: string;
  crafter: ObjectId | null;
  bench: ObjectId | null;
  station: string | null;
  state: JobState;
  reason: string | null;
  error: Refusal | null;
  count: number;
  done: number;
  /** Of the present unit, from 0 to 1. */
  progress: number;
  unit_seconds_left: number | null;
  seconds_left: number | null;
  escrow: Stack[];
}

export interface Robot extends Placed {
  kind: string | null;
  status: RobotStatus;
  home: Position;
  radius: number;
  path: Position[] | null;
  navigation: string;
  /** In seconds, or null if it is endless. */
  fuel: number | null;
  fuel_fraction: number;
  section: number;
  speed: number;
  mass: number;
  look: string;
  voice: string;
  light: boolean;
  solid: boolean;
  wetness: number;
  asleep: boolean;
  enabled: boolean;
  cargo: ObjectId;
  hat: ObjectId;
  wearing: string | null;
  source: ObjectId | null;
  destination: ObjectId | null;
  deliveries: number;
  distance: number;
  tags: string[];
  props: Data;
}

export interface Pickup extends Placed {
  kind: string | null;
  radius: number;
  trigger: Trigger;
  effect: string | null;
  items: Selection[];
  loot: string | null;
  gone: boolean;
  inert: boolean;
  respawns_in: number | null;
  holds: { actor: ObjectId; progress: number }[];
}

export interface Item {
  name: string;
  /** Its number in the rows of a layer. */
  index: number;
  title: string;
  stack: number;
  weight: number;
  tags: string[];
  durability: number | null;
  cells: [x: number, y: number][];
  equip: string | null;
  remainder: string | null;
  on_pickup: string | null;
  on_use: string | null;
  spoils: { seconds: number; into: string | null } | null;
  fuel: number | null;
  props: Data;
  placeholder: boolean;
}

export interface Recipe {
  name: string;
  stations: string[];
  seconds: number;
  inputs: Selection[];
  tools: (Selection & { wear: number })[];
  outputs: { item: string; count: number; chance: number }[];
  cost: Counts;
  level: number;
  locked: boolean;
}

/** One line of what a batch takes. */
export interface Need {
  name: string;
  wanted: number;
  available: number;
  short: number;
}

/** What a craft would do, and why it would be refused. */
export interface Preflight {
  count: number;
  refusal: Refusal | null;
  max: number;
  /** Why one more than `max` would be refused. */
  limit: Refusal | null;
  inputs: Need[];
  tools: Need[];
  cost: Need[];
  outputs: { item: string; count: number; to: string | null }[];
  unit_seconds: number;
}

export interface Routes {
  rows: { station: string; container: string; recipe?: string; item?: string }[];
  count: number;
}

export interface TimedEffects {
  shield: number;
  running: { effect: string; kind: string; label: string | null; seconds_left: number | null }[];
}

/** An item's total, and how many entered and left the economy for each reason. */
export interface LedgerEntry {
  total: number;
  entered: Counts;
  left: Counts;
}

/** A reason as a code and as a sentence, with the fields that it has. */
export interface Why {
  why: string;
  message: string;
  [field: string]: unknown;
}

/** Something that a load had to change, since the content has. */
export interface Adjustment {
  kind: string;
  message: string;
}
