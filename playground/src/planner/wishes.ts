import { batch, effect, signal } from "@preact/signals";
import { HaulcraftError, type Plan } from "haulcraft";

import type { Game } from "../project/checking";
import { readPlan, writePlan } from "../project/storage";
import { amountsIn } from "./stock";

interface Stored {
  goal: string;
  count: number;
  have: string;
  raw: readonly string[];
  preferred: [string, string][];
}

/** What the user asks of the planner. The browser keeps it with the project. */
export class Wishes {
  readonly project: string;
  readonly goal = signal("");
  readonly count = signal(1);
  /** Amounts, with commas between. */
  readonly have = signal("");
  readonly raw = signal<readonly string[]>([]);
  /** A recipe for each item that has one chosen. */
  readonly preferred = signal<ReadonlyMap<string, string>>(new Map());
  readonly selected = signal<string | undefined>(undefined);

  constructor(project: string) {
    this.project = project;
    const stored = readPlan(project) as Stored | undefined;
    if (stored) {
      [this.goal.value, this.count.value, this.have.value] = [
        stored.goal,
        stored.count,
        stored.have,
      ];
      [this.raw.value, this.preferred.value] = [stored.raw, new Map(stored.preferred)];
    }
    effect(() => {
      const [goal, count, have] = [this.goal.value, this.count.value, this.have.value];
      const [raw, preferred] = [this.raw.value, [...this.preferred.value]];
      writePlan(project, { goal, count, have, raw, preferred } satisfies Stored);
    });
  }

  /** Chooses how an item is got: by a recipe, by gathering it, or as the planner thinks best. */
  obtain(item: string, way: { recipe: string } | "raw" | "best"): void {
    const preferred = new Map(this.preferred.value);
    preferred.delete(item);
    const others = this.raw.value.filter((other) => other !== item);
    batch(() => {
      this.preferred.value = typeof way === "object" ? preferred.set(item, way.recipe) : preferred;
      this.raw.value = way === "raw" ? [...others, item] : others;
    });
  }

  /** The plan, or why there is none. Choices that an edit has made meaningless are left out. */
  plan(game: Game, item: string, recipes: ReadonlySet<string>): Plan | string {
    try {
      return game.scenario.plan({
        goals: { item, count: this.count.value },
        have: amountsIn(this.have.value, game.items),
        raw: this.raw.value.filter((name) => game.items.has(name)),
        prefer: [...this.preferred.value.values()].filter((name) => recipes.has(name)),
      });
    } catch (error) {
      if (error instanceof HaulcraftError) return error.message;
      throw error;
    }
  }
}
