import type {
  Actor,
  Bench,
  Container,
  GroundStack,
  Item,
  Job,
  LedgerEntry,
  Pickup,
  Preflight,
  Recipe,
  Robot,
  Routes,
  TimedEffects,
  Why,
} from "./answers.js";
import type { CraftRequest, CraftSite } from "./commands.js";
import type { Amount, Data, ObjectId, Modifier, ObjectRef, Point, Ref } from "./values.js";

/** The fields of each query, and its answer. */
export interface Questions {
  container: [{ container: Ref }, Container];
  containers: [{}, Container[]];
  count: [{ container: Ref; item: Amount }, number];
  room: [{ container: Ref; item: Amount }, number];
  ground: [{ at?: Point; space?: string; radius?: number }, GroundStack[]];
  total: [{ item: Amount }, number];
  ledger: [{}, Record<string, LedgerEntry>];

  actor: [{ actor: Ref }, Actor];
  actors: [{}, Actor[]];

  object: [
    { of: ObjectRef },
    { id: ObjectId; kind: string; name: string; user: number; vars: Data },
  ];
  vars: [{}, Data];
  time: [{}, { tick: number; seconds: number; ticks_per_second: number }];
  hash: [{}, string];
  audit: [{}, string[]];

  content: [{}, { fingerprint: string; ticks_per_second: number; definitions: Data }];
  item: [{ item: string }, Item];
  items: [{ tag?: string }, Item[]];
  recipe: [{ recipe: string }, Recipe];
  recipes: [{ station?: string; making?: string; using?: string }, Recipe[]];

  preflight: [CraftRequest, Preflight];
  craftable: [CraftSite, { recipe: string; max: number }[]];
  job: [{ job: Ref }, Job];
  jobs: [{ of?: ObjectRef }, Job[]];
  bench: [{ bench: Ref }, Bench];
  benches: [{}, Bench[]];
  perks: [{ of: ObjectRef }, { learned: string[]; modifiers: Record<string, Modifier> }];
  routes: [{ actor?: Ref }, Routes];

  timed_effects: [{ actor: Ref }, TimedEffects];
  effect: [{ actor: Ref; effect: string }, { cooldown: number; time_left: number | null }];
  stat: [{ actor: Ref; stat: string; base: number }, number];
  pickup: [{ pickup: Ref }, Pickup];
  pickups: [{ actor?: Ref }, Pickup[]];

  robot: [{ robot: Ref }, Robot];
  robots: [{}, Robot[]];
  why_idle: [{ robot: Ref }, Why];
  why_lying: [{ stack: ObjectId }, Why];
  why_wanting: [{ container: Ref }, Why];
  map: [{ space?: string }, string[] | null];
}

/** A question to an economy. */
export type Query<Word extends keyof Questions> = { get: Word } & Questions[Word][0];

/** What a query answers. */
export type Answer<Word extends keyof Questions> = Questions[Word][1];
