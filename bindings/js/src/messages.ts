import type {
  ActorDef,
  BenchDef,
  ContainerDef,
  PickupDef,
  Questions,
  RobotDef,
  Verbs,
} from "./protocol.js";
import type { ObjectId } from "./values.js";

/** A change to an economy, written as a step of a script is. */
export type Command = { [Verb in keyof Verbs]: { do: Verb } & Verbs[Verb] }[keyof Verbs];

/** A question to an economy. */
export type Query<Word extends keyof Questions> = { get: Word } & Questions[Word][0];

/** What a query answers. */
export type Answer<Word extends keyof Questions> = Questions[Word][1];

/** Who crafts, where, and from what. */
export type CraftSite = Questions["craftable"][0];
export type CraftRequest = Verbs["craft"];

/** One object under the key of its kind, with the fields that a file gives such an object. */
export type Definition<Name> =
  | (ContainerDef & { container: Name })
  | (ActorDef & { actor: Name })
  | (BenchDef & { bench: Name })
  | (RobotDef & { robot: Name })
  | (PickupDef & { pickup: Name });

/** What every event has. Test its `event` to get the types of its other fields. */
export interface Happening {
  tick: number;
  seconds: number;
  /** A sentence for a log. */
  text: string;
  /** What it happened to, and that object's name. */
  object?: ObjectId | null;
  label?: string;
  [field: string]: unknown;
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
