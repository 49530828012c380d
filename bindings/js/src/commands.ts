import type {
  Amount,
  Data,
  ObjectId,
  List,
  Modifier,
  ObjectRef,
  Point,
  Ref,
  StackRef,
  Value,
} from "./values.js";
import type { Topic } from "./events.js";

/** A number of units, or as many as can be. */
export type Batch = number | "max";

/** Who crafts, where, and from what. */
export interface CraftSite {
  actor?: Ref;
  station?: string;
  bench?: Ref;
  from?: List<Ref>;
  within?: number;
  protect?: List<StackRef>;
  to?: Ref;
  wait_for_room?: boolean;
}

export interface CraftRequest extends CraftSite {
  recipe: string;
  count?: Batch;
  pin?: List<StackRef>;
  when_full?: "wait" | "drop" | "fail";
  job?: string;
}

/** One object under the key of its kind, with the fields that a file gives such an object. */
export type Definition<Name> = Readonly<Record<string, unknown>> &
  ({ container: Name } | { actor: Name } | { bench: Name } | { robot: Name } | { pickup: Name });

/** The fields of each verb. */
export interface Verbs {
  add: { to: Ref; items: List<Amount>; partial?: boolean };
  remove: { from: List<Ref>; items: List<Amount>; partial?: boolean };
  move: { from: List<Ref>; to: Ref; items: List<Amount>; partial?: boolean };
  take_all: { from: Ref; to: Ref };
  swap: { a: Ref; a_slot: number; b: Ref; b_slot: number };
  resize: { container: Ref; slots: number; overflow?: "refuse" | "drop" };
  sort: { container: Ref };
  spawn: { items?: List<Amount>; loot?: string; at?: Point; space?: string; team?: string };
  all: { steps: List<Command> };

  move_stack: {
    stack: StackRef;
    count?: number;
    to?: Ref;
    slot?: number;
    turns?: number;
    at?: Point;
    space?: string;
    dropped_by?: Ref;
  };
  remove_stack: { stack: StackRef; count?: number };
  quick_transfer: { stack: StackRef; to: Ref };
  split: { stack: StackRef; count: number };
  merge: { stack: StackRef; onto: StackRef };
  set_durability: { stack: StackRef; durability: number };
  set_data: { stack: StackRef; data: Data };

  move_actor: { actor: Ref; to: Point; space?: string };
  set_health: { actor: Ref; health: number };
  credit: { actor: Ref; currency: string; amount: number };
  debit: { actor: Ref; currency: string; amount: number };
  pay: { from: Ref; to: Ref; currency: string; amount: number };

  create: Definition<string>;
  configure: Definition<Ref>;
  destroy: ObjectRef;
  set_var: { key: string; value?: Value; of?: ObjectRef };
  set_user: { of: ObjectRef; user: number };
  wait: { seconds?: number; ticks?: number; budget?: number };
  subscribe: { topics?: List<Topic>; capacity?: number };

  craft: CraftRequest;
  cancel: { job: Ref };
  pause: { job: Ref };
  resume: { job: Ref };
  reorder: { job: Ref; place: number };
  keep: { bench: Ref; recipe: string; count?: Batch; repeat?: boolean; supply?: number };
  set_modifier: { of: ObjectRef; name: string; modifier?: Modifier };
  learn: { of: ObjectRef; recipe: string };
  unlearn: { of: ObjectRef; recipe: string };
  set_route: { station: string; container: string; recipe?: string; item?: string; actor?: Ref };
  clear_routes: { actor?: Ref };
  reset_routes: {};

  use: { actor: Ref; item?: Amount; stack?: StackRef; target?: Ref };
  apply: { effect: string; target?: Ref; user?: Ref };
  damage: { actor: Ref; amount: number };
  dispel: { actor: Ref; effect?: string };
  set_cooldown: { actor: Ref; seconds: number; effect?: string; group?: string; recipe?: string };
  clear_cooldowns: { actor?: Ref };
  pick_up: { actor: Ref; item?: Amount; stack?: ObjectId; pickup?: Ref };
  release: { actor: Ref; item?: Amount; pickup?: Ref };
  touch_pickup: { actor: Ref; pickup: Ref };
  add_loot: { to: Ref; loot: string };

  lift: { robot: Ref; actor?: Ref };
  set_down: { robot: Ref; to: Point; space?: string };
  deploy: { actor: Ref; item: Amount; to?: Point; space?: string; robot?: string };
  teleport: { robot: Ref; to: Point; space?: string };
  drown: { robot: Ref; to: Point; space?: string };
  repair: { robot: Ref; actor: Ref };
  give: { robot: Ref; actor: Ref; item: Amount };
  set_wetness: { robot: Ref; wetness: number };
  sleep: { robot: Ref };
  wake: { robot: Ref };
  forbid: { stack?: ObjectId; at?: Point; space?: string; forbidden?: boolean };
  set_cell: { at: Point; blocked: boolean; space?: string };
  set_map: { rows?: List<string>; space?: string };
  report_position: { robot: Ref; to: Point; space?: string };
  report_arrival: { robot: Ref };
  report_failure: { robot: Ref };
}

/** A change to an economy, written as a step of a script is. */
export type Command = { [Verb in keyof Verbs]: { do: Verb } & Verbs[Verb] }[keyof Verbs];

/** How far an advance came. */
export interface Advanced {
  ticks: number;
  /** The ticks that a budget left undone. */
  left: number;
  work: number;
  dropped_events: number;
}

/** What a command gave. */
export type Outcome =
  | { outcome: "done"; value?: undefined }
  | { outcome: "count" | "slot" | "holding_until"; value: number }
  | { outcome: "object"; value: ObjectId }
  | { outcome: "objects"; value: ObjectId[] }
  | { outcome: "accepted"; value: boolean }
  | { outcome: "advanced"; value: Advanced }
  | { outcome: "each"; value: Outcome[] };
