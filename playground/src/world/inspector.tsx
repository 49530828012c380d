import type { Economy, ObjectId, Selection } from "haulcraft";
import type { ComponentChildren } from "preact";

import { figure, number, percent } from "../format";
import { revision } from "../play/player";
import type { Game } from "../project/checking";
import { Bills, workerAt } from "./bills";
import { type Board, identify } from "./board";
import { Amounts, Contents, Facts, Jobs, Why } from "./parts";
import { whyBench, whyJob, whyRobot } from "./reasons";
import { RequestPage } from "./requests";
import { placeOf } from "./scene";
import { selectFrom } from "./things";

type Page = (game: Game, economy: Economy, id: ObjectId, board: Board) => ComponentChildren;

const listed = (amounts: Selection[]) =>
  amounts.map(({ count, item }) => `${count} ${item}`).join(", ");

const ROLES = {
  match: "Robots bring more of what it holds",
  storage: "Robots bring anything",
  provider: "Robots take from it",
  outlet: "Robots take from it, and empty the rest into storage",
  private: "Robots leave it alone",
};

const container: Page = (game, economy, id) => {
  const it = economy.query({ get: "container", container: id });
  const { role, rank, accepts, wants, refill_below, spoil_rate, weight, max_weight } = it;
  const load =
    weight > 0 && number(weight) + (max_weight === null ? "" : ` of ${number(max_weight)}`);
  const supply = wants.length > 0 && economy.query({ get: "why_wanting", container: id }).message;
  const why = rank === null ? ROLES[role] : "Robots fill higher ranks first, and move goods up";
  const facts = {
    Rank: rank !== null && number(rank),
    Accepts: accepts !== null && (accepts.map(({ item }) => item).join(", ") || "nothing"),
    Wants: listed(wants),
    "Refills below": refill_below < 1 && percent(refill_below),
    Supply: supply,
    Spoiling: spoil_rate !== 1 && `${figure(spoil_rate)}×`,
    Weight: load,
  };
  return (
    <>
      <Why reason={{ state: role, tone: "plain", why }} />
      <Facts facts={facts} />
      <Contents game={game} id={id} title="Contents" />
    </>
  );
};

const bench: Page = (game, economy, id) => {
  const it = economy.query({ get: "bench", bench: id });
  const jobs = economy.query({ get: "jobs", of: { id } });
  const fire = it.fuel !== null && `${number(it.burn_seconds_left)} s left`;
  const parts = [
    ["Input", it.input],
    ["Fuel", it.fuel],
    ["Output", it.output],
  ] as const;
  return (
    <>
      <Why reason={whyBench(economy, it, jobs)} />
      <Facts
        facts={{
          Station: it.station,
          Speed: `${it.speed}×`,
          Worker: it.staffed && workerAt(economy, it),
          Fire: fire,
        }}
      />
      <Jobs game={game} jobs={jobs} />
      <Bills bench={it} />
      {parts.map(([title, part]) => (
        <Contents key={title} game={game} id={part} title={title} />
      ))}
    </>
  );
};

const robot: Page = (game, economy, id) => {
  const it = economy.query({ get: "robot", robot: id });
  const facts = {
    Kind: it.kind,
    Fuel: it.fuel === null ? "endless" : `${number(it.fuel)} s (${percent(it.fuel_fraction)})`,
    Speed: `${number(it.speed)} a second`,
    Radius: number(it.radius),
    Deliveries: number(it.deliveries),
    Walked: number(it.distance),
    Hat: it.wearing,
  };
  return (
    <>
      <Why reason={whyRobot(economy, it)} />
      <Facts facts={facts} />
      <Contents game={game} id={it.cargo} title="Cargo" />
    </>
  );
};

const actor: Page = (game, economy, id) => {
  const it = economy.query({ get: "actor", actor: id });
  const { shield, running } = economy.query({ get: "timed_effects", actor: id });
  const jobs = economy.query({ get: "jobs", of: { id } });
  const blocked = jobs.find(({ state }) => state === "blocked");
  const cooling = it.cooldowns.map(
    ({ effect, group, recipe, seconds_left }) =>
      `${effect ?? group ?? recipe} ${number(seconds_left)} s`,
  );
  const facts = {
    Health: it.health !== null && `${number(it.health)} of ${number(it.max_health ?? it.health)}`,
    Shield: shield > 0 && number(shield),
    Level: it.level > 0 && number(it.level),
    Wallet: Object.entries(it.wallet)
      .map(([name, sum]) => `${number(sum)} ${name}`)
      .join(", "),
    Effects: running.map(({ effect }) => effect).join(", "),
    Cooldowns: cooling.join(", "),
  };
  return (
    <>
      {blocked && <Why reason={whyJob(blocked)} />}
      <Facts facts={facts} />
      <Jobs game={game} jobs={jobs} />
      {Object.entries(it.containers).map(([name, own]) => (
        <Contents key={own} game={game} id={own} title={name} />
      ))}
    </>
  );
};

const pickup: Page = (_, economy, id) => {
  const it = economy.query({ get: "pickup", pickup: id });
  const back =
    it.respawns_in === null ? "it does not come back" : `back in ${number(it.respawns_in)} s`;
  const reason = it.gone
    ? ({ state: "taken", tone: "warning", why: back } as const)
    : ({ state: "ready", tone: "fine", why: `taken on ${it.trigger}` } as const);
  return (
    <>
      <Why reason={reason} />
      <Facts
        facts={{
          Effect: it.effect,
          Items: listed(it.items),
          Loot: it.loot,
          Radius: number(it.radius),
        }}
      />
    </>
  );
};

const ground: Page = (game, economy, id, board) => {
  const space = board.controls.space.value;
  const at = placeOf(board.scene(), id);
  const it = economy.query({ get: "ground", at, space }).find((stack) => stack.id === id);
  if (!it) return null;
  const { why, message } = economy.query({ get: "why_lying", stack: id });
  const spoils = it.spoils_in !== undefined && `in ${number(it.spoils_in)} s`;
  return (
    <>
      <Why
        reason={{ state: "lying", tone: why === "claimed" ? "fine" : "warning", why: message }}
      />
      <Amounts game={game} counts={{ [it.item]: it.count }} />
      <Facts facts={{ Spoils: spoils }} />
    </>
  );
};

const job: Page = (game, economy, id) => {
  const it = economy.query({ get: "job", job: id });
  return it.plan && <RequestPage game={game} job={it} plan={it.plan} />;
};

const PAGES = new Map(Object.entries({ container, bench, robot, actor, pickup, ground, job }));

/** What is in one thing, and why it is doing what it is. */
export function Inspector({ board, id }: { board: Board; id: ObjectId }) {
  void revision.value;
  const { game } = board;
  const { economy } = game.timeline;
  const thing = identify(economy, { id });
  return (
    <>
      <button class="back" onClick={(event) => selectFrom(event, board, undefined)}>
        ← Everything
      </button>
      {thing ? (
        <>
          <h2>
            {thing.kind === "ground" ? "On the ground" : thing.name}{" "}
            {thing.kind !== "ground" && (
              <span>{thing.kind === "job" ? "request" : thing.kind}</span>
            )}
          </h2>
          {PAGES.get(thing.kind)?.(game, economy, id, board)}
        </>
      ) : (
        <p class="muted more">It is not in the world at this moment.</p>
      )}
    </>
  );
}
