import { computed } from "@preact/signals";
import type { Plan } from "haulcraft";
import { useMemo } from "preact/hooks";

import { counted, sentence } from "../format";
import type { Game } from "../project/checking";
import { Choices } from "./choices";
import { Totals, Ways } from "./details";
import { PlanGraph } from "./graph";
import { type Drawing, layOut, MOST_DRAWN_STEPS } from "./layout";
import { Search } from "./search";
import { type Wishes, wishesFor } from "./wishes";

/** Why a plan does not get an item by the chosen recipe, or without one by gathering it. */
function whyNotFollowed(plan: Plan, item: string, recipe?: string): string | undefined {
  const flows = plan.flows.filter((flow) => flow.item === item);
  const makers = flows.flatMap(({ from }) =>
    typeof from === "object" ? plan.steps[from.step]!.recipe : [],
  );
  const isGathered = flows.some(({ from }) => from === "missing");
  if (recipe === undefined ? isGathered : makers.includes(recipe)) return undefined;
  if (flows.length === 0) return "this plan does not need it";
  if (makers.length > 0) return `the plan gets it from ${[...new Set(makers)].join(", ")}`;
  return `the plan ${isGathered ? "gathers it" : "takes it from stock"}`;
}

interface Planned {
  goal: string | undefined;
  /** While there is an `error`, the last one that was made. */
  plan?: Plan;
  drawing?: Drawing;
  error?: string;
}

function planning(game: Game, wishes: Wishes) {
  let last: Planned | undefined;
  return computed((): Planned => {
    const goal = wishes.goalIn(game);
    const plan =
      goal === undefined ? "this file has no recipes to plan with" : wishes.plan(game, goal);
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
  const current = error === undefined ? plan : undefined;
  return (
    <div class="split">
      <div class="board">
        <div class="toolbar">
          <Search items={game.items} onChoose={(item) => wishes.aimAt(item)} />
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
            label="Plan"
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
        <Choices
          wishes={wishes}
          whyNot={(item, recipe) => current && whyNotFollowed(current, item, recipe)}
        />
        {selected === undefined ? (
          plan && <Totals game={game} plan={plan} />
        ) : (
          <Ways game={game} item={selected} wishes={wishes} />
        )}
      </aside>
    </div>
  );
}
