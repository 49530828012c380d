import { BENCH_STATES, type ObjectId, ROBOT_STATUSES } from "haulcraft";

import { counted, number, percent } from "../format";
import { INK, itemColour } from "../palette";
import { revision } from "../play/player";
import type { Board } from "./board";
import { BENCH_COLOURS, ROBOT_COLOURS } from "./paint";
import { whyRequest } from "./requests";
import type { Scene } from "./scene";

const MOST_LISTED = 12;

interface Line {
  note: string;
  colour: string;
  /** In place of its label. */
  name?: string;
}

function describers(scene: Scene, board: Board): [string, keyof Scene, (row: number) => Line][] {
  const { benches, containers, robots, actors, pickups, ground } = scene;
  return [
    [
      "Benches",
      "benches",
      (row) => {
        const state = BENCH_STATES[benches.column("state")(row)] ?? "idle";
        return { note: state, colour: BENCH_COLOURS[state] };
      },
    ],
    [
      "Chests",
      "containers",
      (row) => {
        const [count, item] = [containers.column("count")(row), containers.column("item")(row)];
        return count
          ? { note: counted(count, "item"), colour: itemColour(item) }
          : { note: "empty", colour: INK.wall };
      },
    ],
    [
      "Robots",
      "robots",
      (row) => {
        const status = ROBOT_STATUSES[robots.column("status")(row)] ?? "idle";
        return { note: status, colour: ROBOT_COLOURS[status] };
      },
    ],
    [
      "Actors",
      "actors",
      (row) => {
        const health = actors.column("healthFraction")(row);
        return { note: health < 0 ? "" : `${percent(health)} health`, colour: INK.actor };
      },
    ],
    [
      "Pickups",
      "pickups",
      (row) => ({ note: pickups.column("gone")(row) ? "taken" : "ready", colour: INK.pickup }),
    ],
    [
      "On the ground",
      "ground",
      (row) => {
        const item = ground.column("item")(row);
        const name = [...board.game.items.values()][item]?.title;
        return { name, note: number(ground.column("count")(row)), colour: itemColour(item) };
      },
    ],
  ];
}

/** Selects a thing from a button that is about to go, and keeps the keyboard in the sidebar. */
export function selectFrom(event: Event, board: Board, id: ObjectId | undefined): void {
  (event.currentTarget as Element).closest("aside")?.focus();
  board.select(id);
}

function Requests({ board }: { board: Board }) {
  void revision.value;
  const requests = board.game.timeline.requests();
  if (requests.length === 0) return null;
  return (
    <section>
      <h3>
        Requests <span>{number(requests.length)}</span>
      </h3>
      {requests.slice(-MOST_LISTED).map((job) => (
        <button
          key={job.id}
          class="line"
          title={job.name}
          onClick={(event) => selectFrom(event, board, job.id)}
        >
          <i class={whyRequest(job).tone} style={{ background: "var(--tone)" }} />
          <span>{job.name}</span>{" "}
          <small>{job.state === "running" ? percent(job.progress) : job.state}</small>
        </button>
      ))}
    </section>
  );
}

/** What is in the world, as a list. */
export function Things({ board }: { board: Board }) {
  const { economy } = board.game.timeline;
  const scene = board.scene();
  const groups = describers(scene, board).filter(([, kind]) => scene[kind].length > 0);
  if (groups.length === 0) {
    return <p class="muted">Nothing stands in this world. Its recipes are in the Planner.</p>;
  }
  return (
    <>
      <Requests board={board} />
      {groups.map(([title, kind, describe]) => {
        const rows = scene[kind];
        const lines = Array.from({ length: Math.min(rows.length, MOST_LISTED) }, (_, row) => ({
          id: rows.column("id")(row),
          ...describe(row),
        }));
        return (
          <section key={kind}>
            <h3>
              {title} <span>{number(rows.length)}</span>
            </h3>
            {lines.map(({ id, name, note, colour }) => (
              <button key={id} class="line" onClick={(event) => selectFrom(event, board, id)}>
                <i style={{ background: colour }} />
                <span>{name ?? economy.label(id)}</span> <small>{note}</small>
              </button>
            ))}
            {rows.length > MOST_LISTED && (
              <p class="muted more">and {number(rows.length - MOST_LISTED)} more on the map</p>
            )}
          </section>
        );
      })}
    </>
  );
}
