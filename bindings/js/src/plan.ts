import type { Amount } from "./protocol.js";
import type { Counts, List } from "./values.js";

export interface PlanRequest {
  goals: List<Amount>;
  /** What is in stock. */
  have?: List<Amount>;
  /** Items and tags that are never crafted. */
  raw?: List<string>;
  /** Recipes to use in place of their rivals. */
  prefer?: List<string>;
  /** The bound on the search, in arithmetic steps. */
  work?: number;
}

/** Some units of one recipe. */
export interface PlanStep {
  recipe: string;
  times: number;
  batch: number;
  station: string | null;
  seconds: number;
  inputs: Counts;
  tools: Counts;
  outputs: Counts;
  contested: boolean;
}

/** An edge of a plan's graph. Steps are given by index, and `to` is null for a goal. */
export interface PlanFlow {
  item: string;
  count: number;
  from: "stock" | "missing" | { step: number };
  to: number | null;
  tool: boolean;
}

/** What `haulcraft plan --json` prints. */
export interface Plan {
  crafts: { recipe: string; times: number; batch?: number }[];
  uses: Counts;
  missing: Counts;
  leftover: Counts;
  /** Whether the search finished. */
  complete: boolean;
  goals: Counts;
  /** By station. */
  seconds: Record<string, number>;
  cost: Counts;
  steps: PlanStep[];
  flows: PlanFlow[];
}
