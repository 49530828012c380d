import type { Plan, Recipe } from "haulcraft";

import { counted, duration, number } from "../format";
import type { Game } from "../project/checking";
import { Facts, Lists } from "../world/parts";
import type { Wishes } from "./wishes";

const MOST_USES = 30;

export function Totals({ game, plan }: { game: Game; plan: Plan }) {
  const lists = {
    Gather: plan.missing,
    "From stock": plan.uses,
    "Left over": plan.leftover,
    Price: plan.cost,
  };
  const times = Object.entries(plan.seconds).filter(([, seconds]) => seconds > 0);
  return (
    <>
      <h2>
        Shopping list <span>{counted(plan.steps.length, "step")}</span>
      </h2>
      {!plan.complete && (
        <p class="why warning">The search did not finish, so a better plan may exist.</p>
      )}
      <Lists game={game} lists={lists} />
      {times.length > 0 && (
        <section class="times" aria-label="Time at stations">
          <h3>Time at stations</h3>
          <Facts
            facts={Object.fromEntries(
              times.map(([station, seconds]) => [station || "by hand", duration(seconds)]),
            )}
          />
        </section>
      )}
      <p class="muted note">Click a box to choose how its item is made.</p>
    </>
  );
}

function formula({ inputs, outputs }: Recipe): string {
  const amount = ({ count, item, chance = 1 }: { count: number; item: string; chance?: number }) =>
    `${number(count)} ${item}${chance < 1 ? ` (${Number((chance * 100).toFixed(4))}% chance)` : ""}`;
  const side = (amounts: Parameters<typeof amount>[0][]) =>
    amounts.map(amount).join(" + ") || "nothing";
  return `${side(inputs)} → ${side(outputs)}`;
}

interface WaysProps {
  game: Game;
  item: string;
  wishes: Wishes;
  /** For steady production, in which a raw item may also be free. */
  isSteady?: boolean;
}

/** The ways to get one item, and what it is good for. */
export function Ways({ game, item, wishes, isSteady = false }: WaysProps) {
  const { economy } = game.timeline;
  const uses = economy.query({ get: "recipes", using: item });
  const products = [
    ...new Set(uses.flatMap(({ outputs }) => outputs.map((output) => output.item))),
  ];
  const isRaw = wishes.raw.value.includes(item);
  const isFree = isSteady && wishes.free.value.includes(item);
  const preferred = new Map(wishes.preferred.value).get(item);
  const choice = (
    key: string,
    way: Parameters<Wishes["obtain"]>[1],
    isChosen: boolean,
    title: string,
    note?: string,
  ) => (
    <label key={key} class="choice" title={typeof way === "object" ? way.recipe : undefined}>
      <input type="radio" name="way" checked={isChosen} onChange={() => wishes.obtain(item, way)} />
      <span>
        {title} {note && <small>{note}</small>}
      </span>
    </label>
  );
  function go(event: Event, goal: string | undefined) {
    (event.currentTarget as Element).closest("aside")?.focus();
    wishes.selected.value = undefined;
    if (goal !== undefined) wishes.goal.value = goal;
  }
  return (
    <>
      <button class="back" onClick={(event) => go(event, undefined)}>
        {isSteady ? "← Totals" : "← Shopping list"}
      </button>
      <h2>{game.items.get(item)?.title}</h2>
      <section role="radiogroup" aria-label="How to get it">
        <h3>How to get it</h3>
        {choice("best", "best", !isRaw && !preferred, "Let the planner choose")}
        {choice("raw", "raw", isRaw && !isFree, "Gather it")}
        {isSteady && choice("free", "free", isFree, "Take it for free")}
        {economy
          .query({ get: "recipes", making: item })
          .map((recipe) =>
            choice(
              `by ${recipe.name}`,
              { recipe: recipe.name },
              preferred === recipe.name,
              formula(recipe),
              `${recipe.stations[0] ?? "by hand"}, ${duration(recipe.seconds)}`,
            ),
          )}
      </section>
      {products.length > 0 && (
        <section>
          <h3>
            Used to make <span>{number(products.length)}</span>
          </h3>
          {products.slice(0, MOST_USES).map((product) => (
            <button key={product} class="line" onClick={(event) => go(event, product)}>
              <span>{game.items.get(product)?.title}</span> <small>plan</small>
            </button>
          ))}
        </section>
      )}
    </>
  );
}
