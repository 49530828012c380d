import { signal } from "@preact/signals";
import { useCallback, useMemo } from "preact/hooks";

import { counted, figure, sentence } from "../format";
import { Choices } from "../planner/choices";
import { Ways } from "../planner/details";
import { PlanGraph } from "../planner/graph";
import { MOST_DRAWN_STEPS } from "../planner/layout";
import { Search } from "../planner/search";
import { type Wishes, wishesFor } from "../planner/wishes";
import type { Game } from "../project/checking";
import { Lists } from "../world/parts";
import type { Rates } from "./answers";
import { BenchTable } from "./benches";
import { runFactory } from "./factory";
import { drawRates } from "./flows";
import { solve, useSolved } from "./solving";

const FORMS = ["Table", "Graph"] as const;
const form = signal<(typeof FORMS)[number]>("Table");

interface Props {
  game: Game;
  rates: Rates;
  wishes: Wishes;
}

/** Why the rates do not get an item by the chosen recipe, or without one by bringing it in. */
function whyNotFollowed(rates: Rates, item: string, recipe?: string): string | undefined {
  if (recipe === undefined) {
    return Object.hasOwn(rates.raw, item) ? undefined : "none has to be brought in";
  }
  return rates.unfollowed.find(({ choice, name }) => choice === "prefer" && name === recipe)?.why;
}

export function RatesView({ game }: { game: Game }) {
  const wishes = wishesFor(game);
  const [goal, rate] = [wishes.goalIn(game), wishes.rate.value];
  const question = JSON.stringify({ ...wishes.choicesIn(game), goals: [[goal, rate]] });
  const ask = useCallback(
    async (stop: AbortSignal) =>
      goal === undefined
        ? { error: "this file has no recipes to find rates for" }
        : solve("rates", game.version, JSON.parse(question), stop),
    [game, goal, question],
  );
  const { answer: rates, error, isWaiting } = useSolved(ask);
  const current = error === undefined && !isWaiting ? rates : undefined;
  const selected = game.items.get(wishes.selected.value ?? "")?.name;
  return (
    <div class="split" aria-busy={isWaiting}>
      <div class="board">
        <Toolbar game={game} wishes={wishes} />
        {error !== undefined && (
          <p class="why error banner" role="alert">
            {sentence(error)}
            {rates && "\nShowing the last rates that worked."}
          </p>
        )}
        {!rates && isWaiting && <p class="empty">Working out the rates…</p>}
        {rates && form.value === "Table" && <BenchTable {...{ game, rates, wishes }} />}
        {rates && form.value === "Graph" && <Flows {...{ game, rates, wishes }} />}
      </div>
      <aside aria-label="Rate details" tabIndex={-1}>
        <Choices
          wishes={wishes}
          whyNot={(item, recipe) => current && whyNotFollowed(current, item, recipe)}
          whyNotBench={(kind) =>
            current?.unfollowed.find(({ choice, name }) => choice === "bench" && name === kind)?.why
          }
        />
        {selected === undefined ? (
          rates && <Totals game={game} rates={rates} isCurrent={current !== undefined} />
        ) : (
          <Ways game={game} item={selected} wishes={wishes} isSteady />
        )}
      </aside>
    </div>
  );
}

function Toolbar({ game, wishes }: Omit<Props, "rates">) {
  function setRate({ valueAsNumber }: HTMLInputElement) {
    if (Number.isFinite(valueAsNumber)) wishes.rate.value = valueAsNumber;
  }
  return (
    <div class="toolbar">
      <Search items={game.items} onChoose={(item) => wishes.aimAt(item)} />
      <label>
        <input
          type="number"
          aria-label="How many a minute"
          min={0}
          step="any"
          defaultValue={wishes.rate.peek()}
          onInput={(event) => setRate(event.currentTarget)}
        />
        a minute
      </label>
      <div class="segments" role="group" aria-label="Form">
        {FORMS.map((name) => (
          <button key={name} aria-pressed={form.value === name} onClick={() => (form.value = name)}>
            {name}
          </button>
        ))}
      </div>
    </div>
  );
}

function Flows({ game, rates, wishes }: Props) {
  const steps = Object.keys(rates.recipes).length;
  const drawing = useMemo(
    () => (steps <= MOST_DRAWN_STEPS ? drawRates(rates, game.items) : undefined),
    [game, rates, steps],
  );
  if (!drawing) return <p class="empty">{`${counted(steps, "recipe")} are too many to draw`}</p>;
  return (
    <PlanGraph
      key={Object.keys(rates.goals).join()}
      label="Flows"
      drawing={drawing}
      selected={wishes.selected.value}
      onSelect={(item) => (wishes.selected.value = item)}
    />
  );
}

function Totals({ game, rates, isCurrent }: { game: Game; rates: Rates; isCurrent: boolean }) {
  const { world } = rates;
  const goals = Object.entries(rates.goals).map(
    ([item, rate]) => `${figure(rate)} ${game.items.get(item)?.title ?? item}`,
  );
  const title = `${goals.join(", ")} a minute`;
  return (
    <>
      <h2>{title}</h2>
      {"text" in world ? (
        <button
          class="call"
          disabled={!isCurrent}
          title="Play these benches, rounded up, as a new project"
          onClick={() => runFactory(game, title, world.text)}
        >
          Run this factory
        </button>
      ) : (
        <p class="why plain">{sentence(world.error)}</p>
      )}
      <Lists
        game={game}
        lists={{ "Raw, a minute": rates.raw, "Surplus, a minute": rates.surplus }}
      />
      <p class="muted note">
        Click an item to choose how it is made. Fuel, workers, spoiling and hauling are not counted.
      </p>
    </>
  );
}
