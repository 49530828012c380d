// What is read once from each version of a game, when a view first needs it.

import type { Item, Recipe } from "haulcraft";

import type { Game } from "../project/checking";

function once<T>(read: (game: Game) => T): (game: Game) => T {
  const known = new WeakMap<Game, T>();
  return (game) => {
    if (!known.has(game)) known.set(game, read(game));
    return known.get(game)!;
  };
}

export const recipesOf = once(({ timeline }): ReadonlyMap<string, Recipe> => {
  return new Map(timeline.economy.query({ get: "recipes" }).map((it) => [it.name, it]));
});

/** The items that some recipe makes. */
export const productsIn = once((game): Item[] => {
  const outputs = [...recipesOf(game).values()].flatMap((recipe) => recipe.outputs);
  const made = new Set(outputs.map(({ item }) => item));
  return [...game.items.values()].filter(({ name }) => made.has(name));
});

/** The station of each kind of bench. */
export const benchKindsOf = once(({ timeline }): ReadonlyMap<string, string | undefined> => {
  const { bench_kinds = {} } = timeline.economy.query({ get: "content" }).definitions;
  const kinds = Object.entries(bench_kinds as Record<string, { station?: string }>);
  return new Map(kinds.map(([name, { station }]) => [name, station]));
});

/** Something worth planning to begin with: the end product with the most ingredients. */
export const firstGoalOf = once((game): string | undefined => {
  const recipes = [...recipesOf(game).values()];
  const used = new Set(recipes.flatMap(({ inputs }) => inputs.flatMap(({ items }) => items)));
  const score = ({ inputs, outputs }: Recipe) =>
    inputs.length + (used.has(outputs[0]!.item) ? 0 : 100);
  const making = recipes.filter(({ outputs }) => outputs.length > 0);
  return making.toSorted((a, b) => score(b) - score(a))[0]?.outputs[0]?.item;
});
