// A request's page in the inspector.

import type { Economy, Job, RequestPlan, RequestStep } from "haulcraft";

import { duration, number, percent, sentence } from "../format";
import { intervene } from "../play/player";
import type { Game } from "../project/checking";
import { Facts, Lists, Why } from "./parts";
import type { Reason } from "./reasons";

const MOST_STEPS = 100;

export function whyRequest({ state, error, reason, done, count }: Job): Reason {
  const why = `${number(done)} of ${number(count)} delivered`;
  if (state === "blocked" || state === "failed") {
    return { state, tone: "error", why: error?.message ?? reason ?? why };
  }
  return { state, tone: state === "running" || state === "completed" ? "fine" : "plain", why };
}

const isLive = ({ state }: Job) => !["completed", "cancelled", "failed"].includes(state);

function Step({ game, step, isOver }: { game: Game; step: RequestStep; isOver: boolean }) {
  const { recipe, times, done, under_way, missing, benches } = step;
  const { economy } = game.timeline;
  const lacks = Object.entries(missing).map(
    ([item, count]) => `${number(count)} ${game.items.get(item)?.title ?? item}`,
  );
  const notes = [
    benches.length > 0 && `at ${placesOf(economy, benches)}`,
    under_way > 0 && `${number(under_way)} under way`,
    lacks.length > 0 && !isOver && `waits for ${lacks.join(", ")}`,
  ];
  return (
    <li class="entry">
      <p class="line">
        <span>{recipe}</span> <small>{`${number(done)} of ${number(times)}`}</small>
      </p>
      <progress value={done} max={times} aria-label={recipe} />
      <p class="muted more">{notes.filter(Boolean).join("; ")}</p>
    </li>
  );
}

function placesOf(economy: Economy, [first, ...others]: RequestStep["benches"]): string {
  const name = economy.label(first!) ?? "";
  return others.length > 0 ? `${name} and ${number(others.length)} more` : name;
}

export function RequestPage({ game, job, plan }: { game: Game; job: Job; plan: RequestPlan }) {
  const { id, state, progress, seconds_left } = job;
  const verbs = [state === "paused" ? "resume" : "pause", "cancel"] as const;
  const facts = {
    Progress: percent(progress),
    "Crafting left": seconds_left ? duration(seconds_left) : null,
  };
  return (
    <>
      <Why reason={whyRequest(job)} />
      <Facts facts={facts} />
      {isLive(job) && (
        <div class="actions">
          {verbs.map((verb, place) => (
            <button
              key={place}
              aria-label={`${sentence(verb)} this request`}
              onClick={() => intervene({ do: verb, job: id })}
            >
              {sentence(verb)}
            </button>
          ))}
        </div>
      )}
      {plan.steps.length > 0 && (
        <section aria-label="Steps">
          <h3>
            Steps <span>{number(plan.steps.length)}</span>
          </h3>
          <ul>
            {plan.steps.slice(0, MOST_STEPS).map((step, place) => (
              <Step key={place} game={game} step={step} isOver={!isLive(job)} />
            ))}
          </ul>
        </section>
      )}
      <Lists game={game} lists={{ Missing: plan.missing, Reserved: plan.reserved }} />
    </>
  );
}
