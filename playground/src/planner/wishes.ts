import { batch, effect, signal } from "@preact/signals";
import { HaulcraftError, type Plan } from "haulcraft";

import type { Game } from "../project/checking";
import { readPlan, writePlan } from "../project/storage";
import { benchKindsOf, firstGoalOf, recipesOf } from "./recipes";
import { amountsIn } from "./stock";

/** What the user asks of the planner, rates and costs. The browser keeps it with the project. */
export class Wishes {
  readonly project: string;
  readonly goal = signal("");
  readonly count = signal(1);
  /** How many of the goal a minute. */
  readonly rate = signal(30);
  /** Amounts, with commas between. */
  readonly have = signal("");
  readonly raw = signal<readonly string[]>([]);
  /** The raw items that cost nothing. */
  readonly free = signal<readonly string[]>([]);
  /** A recipe for each item that has one chosen. */
  readonly preferred = signal<readonly (readonly [item: string, recipe: string])[]>([]);
  /** Kinds of bench, or stations. The first that can make a recipe does. */
  readonly benches = signal<readonly string[]>([]);
  readonly selected = signal<string | undefined>(undefined);

  constructor(project: string) {
    this.project = project;
    const { goal, count, rate, have, raw, free, preferred, benches } = this;
    const kept: [string, { value: unknown }][] = Object.entries({
      goal,
      count,
      rate,
      have,
      raw,
      free,
      preferred,
      benches,
    });
    const stored = new Map(Object.entries(readPlan(project) ?? {}));
    for (const [key, wish] of kept) wish.value = stored.get(key) ?? wish.value;
    effect(() => writePlan(project, Object.fromEntries(kept.map(([key, it]) => [key, it.value]))));
  }

  aimAt(item: string): void {
    batch(() => {
      this.goal.value = item;
      this.selected.value = undefined;
    });
  }

  /** Chooses how an item is got: by a recipe, by gathering it, or as the planner thinks best. */
  obtain(item: string, way: { recipe: string } | "raw" | "free" | "best"): void {
    const preferred = this.preferred.value.filter(([other]) => other !== item);
    const raw = this.raw.value.filter((other) => other !== item);
    const free = this.free.value.filter((other) => other !== item);
    if (typeof way === "object") preferred.push([item, way.recipe]);
    if (way === "raw" || way === "free") raw.push(item);
    if (way === "free") free.push(item);
    batch(() => {
      [this.preferred.value, this.raw.value, this.free.value] = [preferred, raw, free];
    });
  }

  /** Uses one kind of bench, or none, in place of some others. */
  useBench(kind: string | undefined, rivals: readonly string[]): void {
    const others = this.benches.value.filter((other) => !rivals.includes(other));
    this.benches.value = kind === undefined ? others : [kind, ...others];
  }

  goalIn(game: Game): string | undefined {
    return game.items.has(this.goal.value) ? this.goal.value : firstGoalOf(game);
  }

  /** The choices, without those that an edit has made meaningless. */
  choicesIn(game: Game) {
    const recipes = recipesOf(game);
    const isItem = (name: string) => game.items.has(name);
    const isBench = (name: string) =>
      benchKindsOf(game).has(name) ||
      [...recipes.values()].some((it) => it.stations.includes(name));
    return {
      raw: this.raw.value.filter(isItem),
      free: this.free.value.filter(isItem),
      prefer: this.preferred.value.map(([, recipe]) => recipe).filter((it) => recipes.has(it)),
      bench: this.benches.value.filter(isBench),
    };
  }

  /** The plan, or why there is none. */
  plan(game: Game, item: string): Plan | string {
    const { raw, prefer } = this.choicesIn(game);
    try {
      const have = amountsIn(this.have.value, game.items);
      return game.scenario.plan({ goals: { item, count: this.count.value }, have, raw, prefer });
    } catch (error) {
      if (error instanceof HaulcraftError) return error.message;
      throw error;
    }
  }
}

let last: Wishes | undefined;

export function wishesFor({ project }: Game): Wishes {
  if (last?.project !== project) last = new Wishes(project);
  return last;
}
