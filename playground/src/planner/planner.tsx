import { computed } from "@preact/signals";
import type { Plan, Recipe } from "haulcraft";
import { useMemo } from "preact/hooks";

import { counted, sentence } from "../format";
import type { Game } from "../project/checking";
import { Choices } from "./choices";
import { Totals, Ways } from "./details";
import { PlanGraph } from "./graph";
import { type Drawing, layOut } from "./layout";
import { Search } from "./search";
import { Wishes } from "./wishes";

/** Laying out more would hold up the page, and nobody could read it. */
const MOST_DRAWN_STEPS = 300;

let lastWishes: Wishes | undefined;

function wishesFor({ project }: Game): Wishes {
  if (lastWishes?.project !== project) lastWishes = new Wishes(project);
  return lastWishes;
}

/** Something worth planning to begin with: the end product with the most ingredients. */
function firstGoal(recipes: Recipe[]): string | undefined {
  const used = new Set(recipes.flatMap(({ inputs }) => inputs.flatMap(({ items }) => items)));
  const score = ({ inputs, outputs }: Recipe) =>
    inputs.length + (used.has(outputs[0]!.item) ? 0 : 100);
  const making = recipes.filter(({ outputs }) => outputs.length > 0);
  return making.toSorted((a, b) => score(b) - score(a))[0]?.outputs[0]?.item;
}

interface Planned {
  goal: string | undefined;
  /** While there is an `error`, the last one that was made. */
  plan?: Plan;
  drawing?: Drawing;
  error?: string;
}

function planning(game: Game, wishes: Wishes) {
  const recipes = game.timeline.economy.query({ get: "recipes" });
  const [names, first] = [new Set(recipes.map(({ name }) => name)), firstGoal(recipes)];
  let last: Planned | undefined;
  return computed((): Planned => {
    const goal = game.items.has(wishes.goal.value) ? wishes.goal.value : first;
    const plan =
      goal === undefined ? "this file has no recipes to plan with" : wishes.plan(game, goal, names);
    if (typeof plan === "string") return { ...last, goal, error: plan };
    const drawing = plan.steps.length <= MOST_DRAWN_STEPS ? layOut(plan, game.items) : undefined;
    last = { goal, plan, drawing };
    return last;
  });
}

export function Planner({ game }: { game: Game }) {
  const wishes = wishesFor(game);
  const { goal, plan, drawing, error } = useMemo(
    () => planning(game, wishes),
    [game, wishes],
  ).value;
  const selected = game.items.get(wishes.selected.value ?? "")?.name;
  function choose(item: string) {
    wishes.goal.value = item;
    wishes.selected.value = undefined;
  }
  return (
    <div class="split">
      <div class="board">
        <div class="toolbar">
          <Search items={game.items} onChoose={choose} />
          <label>
            Make{" "}
            <input
              type="number"
              aria-label="How many to make"
              min={1}
              defaultValue={wishes.count.peek()}
              onInput={(event) =>
                (wishes.count.value = Math.max(
                  1,
                  Math.floor(event.currentTarget.valueAsNumber) || 1,
                ))
              }
            />
          </label>
          <label class="grows">
            Have{" "}
            <input
              aria-label="What is in stock"
              spellcheck={false}
              defaultValue={wishes.have.peek()}
              placeholder={`such as 3 ${Object.keys(plan?.missing ?? {})[0] ?? goal ?? "ore"}`}
              onChange={(event) => (wishes.have.value = event.currentTarget.value)}
            />
          </label>
        </div>
        {error !== undefined && (
          <p class="why error banner" role="alert">
            {sentence(error)}
            {plan && "\nShowing the last plan that worked."}
          </p>
        )}
        {plan && drawing && (
          <PlanGraph
            key={Object.keys(plan.goals).join()}
            drawing={drawing}
            selected={selected}
            onSelect={(item) => (wishes.selected.value = item)}
          />
        )}
        {plan && !drawing && (
          <p class="empty">{`${counted(plan.steps.length, "step")} are too many to draw`}</p>
        )}
      </div>
      <aside aria-label="Plan details" tabIndex={-1}>
        <Choices plan={error === undefined ? plan : undefined} wishes={wishes} />
        {selected === undefined ? (
          plan && <Totals game={game} plan={plan} />
        ) : (
          <Ways game={game} item={selected} wishes={wishes} />
        )}
      </aside>
    </div>
  );
}
