// A seam may be asked any number of times, and may depend only on its argument, which lasts until it
// returns. Whatever it throws becomes the refusal `seam_failed`.

import type { Answer, Command, Query } from "./messages.js";
import type { Outcome, Questions } from "./protocol.js";
import type { Counts, Data, ObjectId, Ref, Value } from "./values.js";

type Coordinates = [x: number, y: number, z: number];
type Corners = readonly (readonly [x: number, y: number, z?: number])[];

/** The answer that refuses, with a reason for the player. */
export interface Refuse {
  refuse: string;
}

/** Who crafts what, and where. */
export interface CraftContext {
  recipe: string;
  station: string | null;
  crafter: ObjectId | null;
  bench: ObjectId | null;
  vars(): { economy: Data; crafter: Data | null; bench: Data | null };
}

/** One output of a craft. */
export interface OutputContext extends CraftContext {
  item: string;
  tags: string[];
}

/** One output of a finished unit. */
export interface FinishContext extends OutputContext {
  /** What the unit used up. */
  inputs: StackFacts[];
  /** From 0 up to 1, and the same however often this unit is tried. */
  roll: number;
  /** The output's data so far. */
  data: Data;
}

export interface StackFacts {
  item: string;
  count: number;
  tags: string[];
  durability: number | null;
  data: Data;
  /** The container that it is, such as a pouch's inside. */
  contents: ObjectId | null;
}

export interface ContainerFacts {
  id: ObjectId;
  name: string | null;
  kind: string | null;
  owner: ObjectId | null;
  slots: number;
  weight: number;
  holds: Counts;
  stacks: (StackFacts & { slot: number })[];
  vars: Data;
}

export interface ActorFacts {
  id: ObjectId;
  name: string | null;
  at: Coordinates;
  health: number | null;
  max_health: number | null;
  level: number;
  tags: string[];
  wallet: Counts;
  containers: Record<string, ObjectId>;
  main: ObjectId | null;
  vars: Data;
}

/** A stack that would enter a container. */
export interface RuleContext {
  container: ContainerFacts;
  stack: StackFacts;
  vars(): { economy: Data; container: Data };
}

/** A robot's trip, within one space. */
export interface TripContext {
  robot: ObjectId;
  from: Coordinates;
  to: Coordinates;
  /** The space's number, which is 0 for the main one. */
  space: number;
  /** The rows of the space's map. */
  map(): string[] | null;
  /** What the default navigator would answer. */
  shortestPath(): Coordinates[] | false;
  vars(): { economy: Data };
}

/** A client's command. */
export interface CommandContext {
  sender: ObjectId;
  command: Command;
  /** Null if only a host may send it, or if it names what is not there. */
  touches: { acts?: ObjectId; addresses?: ObjectId; uses?: ObjectId; place?: Coordinates }[] | null;
  query<Word extends keyof Questions>(query: Query<Word>): Answer<Word>;
  vars(): { economy: Data; sender: Data };
}

/**
 * One application of an effect. If the rules refuse one of its actions, all of it is refused with
 * that code and undone. An `actor` that is left out is the target.
 */
export interface EffectContext {
  /** The effect's. */
  name: string;
  /** What the content gives this kind here. */
  fields: Data;
  user: ObjectId | null;
  target: ObjectId | null;
  /** The target's. The most is 0 if it cannot be damaged. */
  health: number;
  max_health: number;
  /** The item that is being spent, and the pickup that is being taken. */
  item: string | null;
  pickup: ObjectId | null;
  vars(): { economy: Data; target: Data | null; item: Data | null };
  actor(actor?: ObjectId): ActorFacts;
  container(container: ObjectId): ContainerFacts;
  /** These two give by how much its health changed. */
  heal(amount: number, actor?: ObjectId): number;
  damage(amount: number, actor?: ObjectId): number;
  /** These two take an amount, such as `3 ore`, for the actor's main container. */
  give(items: string, actor?: ObjectId): void;
  take(items: string, actor?: ObjectId): void;
  credit(currency: string, amount: number, actor?: ObjectId): void;
  debit(currency: string, amount: number, actor?: ObjectId): void;
  /** Any command that can be a step of `all`. */
  execute(command: Command): Outcome;
  /** Sets a var of an object, or else of the economy. Null removes it. */
  setVar(key: string, value: Value | null, of?: ObjectId | null): void;
  /** Runs another effect on the same target, without its cooldown. */
  run(effect: string): void;
  /** Emits a cue on the target, such as the `sound` named `gulp`. */
  cue(kind: string, name: string): void;
  /** A number from 0 to below `bound`, from a stream that is saved with the state. */
  roll(bound: number): number;
}

/** Gives the container for an output, or nothing to let the next router decide. */
export type OutputRouter = (output: OutputContext) => Ref | false | null | void;

/** Allows a craft unless it answers otherwise. */
export type CraftValidator = (
  craft: CraftContext,
) => boolean | Refuse | { at_most: number; reason: string } | void;

export interface CraftModifier {
  /** The factors for a job that is being accepted. Each is 1 unless it is given. */
  factors?(craft: CraftContext): { time?: number; cost?: number; output?: number } | void;
  /** Gives new data for an output, such as its quality. */
  finish?(output: FinishContext): Data | void;
}

/** Gives how many more like the stack may enter: false is none, and true or nothing is any. */
export type ContainerRule = (entry: RuleContext) => number | boolean | void;

export interface Navigator {
  /** The corners on the way; `host` to walk it yourself; false for no way; nothing for the shortest. */
  way(trip: TripContext): Corners | "host" | false | void;
  /** Whether there is a way. It is asked of every candidate for work; without it, `way` is. */
  reaches?(trip: TripContext): boolean | void;
}

/** Only true allows the command. */
export type Authority = (sent: CommandContext) => boolean | Refuse;

export interface EffectKind {
  /** The keys that content may give it. */
  fields?: readonly string[];
  /** Whether it runs only on a target that has health. */
  needsHealth?: boolean;
  apply(effect: EffectContext): Refuse | number | void;
}

export interface DecoratorKind {
  fields?: readonly string[];
  /** False skips what it wraps. */
  before?(effect: EffectContext): boolean | Refuse | void;
  /** Runs even if `before` skipped. */
  after?(effect: EffectContext): Refuse | number | void;
}

/** A test that a `conditional` makes when it has the condition's name as a key. */
export interface ConditionKind {
  /** Its keys besides its name. */
  fields?: readonly string[];
  holds(effect: EffectContext): boolean | Refuse;
}

/** A game's own kinds, by the names that its content has for them. */
export interface Kinds {
  effects?: Readonly<Record<string, EffectKind>>;
  decorators?: Readonly<Record<string, DecoratorKind>>;
  conditions?: Readonly<Record<string, ConditionKind>>;
}
