// What the playground's module is asked about steady production, and what it answers.

import type { Counts } from "haulcraft";

export interface Question {
  /** Items, and how many of each a minute. */
  goals?: [string, number][];
  raw: string[];
  free: string[];
  prefer: string[];
  bench: string[];
}

export interface RecipeRate {
  station: string | null;
  kind: string | null;
  crafts: number;
  benches: number;
  inputs: Counts;
  outputs: Counts;
}

/** What `haulcraft rates --json` prints, and the world that proves it. */
export interface Rates {
  goals: Counts;
  recipes: Record<string, RecipeRate>;
  raw: Counts;
  surplus: Counts;
  unfollowed: { choice: string; name: string; why: string }[];
  world: { text: string } | { error: string };
}

export interface ItemCost {
  raw: Counts;
  seconds: number;
  level: number;
  cost?: number;
  profit?: number;
}

export interface Answers {
  rates: Rates;
  costs: { items: Record<string, ItemCost> };
}

export interface Task {
  get: keyof Answers;
  entry: string;
  files: ReadonlyMap<string, string>;
  question: Question;
}

export type Reply<T> = { answer: T } | { error: string };
