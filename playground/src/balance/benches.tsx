// Rates as a table, with a row for each recipe.

import type { Recipe } from "haulcraft";
import { useMemo } from "preact/hooks";

import { figure } from "../format";
import { benchKindsOf, recipesOf } from "../planner/recipes";
import type { Wishes } from "../planner/wishes";
import type { Game } from "../project/checking";
import type { Rates } from "./answers";
import { productsOf } from "./flows";

/** The kinds of bench that can make a recipe, and its stations that have no kind. */
function placesFor(recipe: Recipe | undefined, kinds: ReadonlyMap<string, unknown>): string[] {
  return (recipe?.stations ?? []).flatMap((station) => {
    const serving = [...kinds.keys()].filter((kind) => kinds.get(kind) === station);
    return serving.length > 0 ? serving : [station];
  });
}

/** The recipes that make a goal, then those that supply them, and so on. */
function fromGoals({ goals, recipes }: Rates) {
  const [wanted, all] = [new Set(Object.keys(goals)), Object.entries(recipes)];
  const ordered = new Set<(typeof all)[number]>();
  for (const item of wanted) {
    for (const row of all.filter(([, { outputs }]) => Object.hasOwn(outputs, item))) {
      ordered.add(row);
      for (const input of Object.keys(row[1].inputs)) wanted.add(input);
    }
  }
  return [...new Set([...ordered, ...all])];
}

export function BenchTable({ game, rates, wishes }: { game: Game; rates: Rates; wishes: Wishes }) {
  const rows = useMemo(() => fromGoals(rates), [rates]);
  if (rows.length === 0) return <p class="empty">It is a raw item, so it takes no bench.</p>;
  const listed = (flows: [string, number][]) =>
    flows.map(([item, rate]) => (
      <button key={item} class="amount" onClick={() => (wishes.selected.value = item)}>
        <b>{figure(rate)}</b> {game.items.get(item)?.title ?? item}
      </button>
    ));
  function place(recipe: string, present: string | null) {
    const places = placesFor(recipesOf(game).get(recipe), benchKindsOf(game));
    if (places.length < 2) return present ?? "anywhere";
    return (
      <select
        aria-label={`Bench for ${recipe}`}
        value={present ?? ""}
        onChange={(event) => wishes.useBench(event.currentTarget.value, places)}
      >
        {places.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
    );
  }
  return (
    <div class="table" tabIndex={0}>
      <table aria-label="Benches">
        <thead>
          <tr>
            <th class="numeric">Benches</th>
            <th>At, and recipe</th>
            <th>Makes a minute</th>
            <th>Takes a minute</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(([name, { benches, kind, station, inputs, outputs }]) => (
            <tr key={name}>
              <td class="numeric">
                {benches > 0 ? <b>{figure(benches)}</b> : <small>instant</small>}
              </td>
              <td>
                {place(name, kind ?? station)} <small>{name}</small>
              </td>
              <td>{listed(productsOf(rates, outputs))}</td>
              <td>{listed(Object.entries(inputs))}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
