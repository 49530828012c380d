import type { Plan } from "haulcraft";

import type { Wishes } from "./wishes";

/** Why a plan does not get an item by the chosen recipe, or without one by gathering it. */
function whyNotFollowed(plan: Plan, item: string, recipe?: string): string | undefined {
  const flows = plan.flows.filter((flow) => flow.item === item);
  const makers = flows.flatMap(({ from }) =>
    typeof from === "object" ? plan.steps[from.step]!.recipe : [],
  );
  const isGathered = flows.some(({ from }) => from === "missing");
  if (recipe === undefined ? isGathered : makers.includes(recipe)) return undefined;
  if (flows.length === 0) return "Not followed: this plan does not need it.";
  if (makers.length > 0)
    return `Not followed: the plan gets it from ${[...new Set(makers)].join(", ")}.`;
  return `Not followed: the plan ${isGathered ? "gathers it" : "takes it from stock"}.`;
}

/** Every choice, with a way to undo it. There is no `plan` while the choices give an error. */
export function Choices({ plan, wishes }: { plan: Plan | undefined; wishes: Wishes }) {
  const chosen = [
    ...wishes.raw.value.map((item) => [item, undefined] as const),
    ...wishes.preferred.value,
  ];
  if (chosen.length === 0) return null;
  function undo(event: Event, item: string) {
    (event.currentTarget as Element).closest("aside")?.focus();
    wishes.obtain(item, "best");
  }
  return (
    <section class="choices" aria-label="Your choices">
      <h3>Your choices</h3>
      {chosen.map(([item, recipe]) => {
        const why = plan && whyNotFollowed(plan, item, recipe);
        return (
          <div key={item}>
            <button class="line" title="Undo this choice" onClick={(event) => undo(event, item)}>
              <span>{`${item}: ${recipe ?? "gathered"}`}</span> <small>undo</small>
            </button>
            {why && <p class="why warning">{why}</p>}
          </div>
        );
      })}
    </section>
  );
}
