import { useMemo } from "preact/hooks";

import { productsIn } from "../planner/recipes";
import { revision, stepsDone } from "../play/player";
import type { Game } from "../project/checking";
import { Zoom } from "../zoom";
import { Board } from "./board";
import { Canvas } from "./canvas";
import { type Controls, TOOLS } from "./controls";
import { Inspector } from "./inspector";
import { Things } from "./things";

const HINTS = {
  Inspect: "Click a thing to see inside it",
  Drop: "Click to drop items on the ground",
  Wall: "Drag to build or remove walls",
  Request: "Click a chest or an actor",
};

let lastBoard: Board | undefined;

/** The camera, tool and selection last for as long as the project is the same. */
function boardFor(game: Game): Board {
  if (lastBoard?.game.project !== game.project) lastBoard = new Board(game);
  lastBoard.adopt(game);
  return lastBoard;
}

export function World({ game }: { game: Game }) {
  const board = boardFor(game);
  return (
    <div class="split">
      <div class="board">
        <Toolbar board={board} game={game} />
        <div class="picture">
          <Canvas board={board} />
          <Zoom of={board} />
        </div>
      </div>
      <Sidebar board={board} />
    </div>
  );
}

function Sidebar({ board }: { board: Board }) {
  void revision.value;
  const selected = board.controls.selected.value;
  return (
    <aside aria-label="Inspector" tabIndex={-1}>
      {selected === undefined ? (
        <Things board={board} />
      ) : (
        <Inspector board={board} id={selected} />
      )}
    </aside>
  );
}

/** How many of which item a tool takes. */
function Amount({
  controls,
  game,
  verb,
}: {
  controls: Controls;
  game: Game;
  verb: "drop" | "request";
}) {
  const { count } = controls;
  const [item, items] =
    verb === "drop"
      ? [controls.item, [...game.items.values()]]
      : [controls.wanted, productsIn(game)];
  return (
    <>
      <input
        type="number"
        aria-label={`How many to ${verb}`}
        min={1}
        defaultValue={count.peek()}
        onInput={(event) =>
          (count.value = Math.max(1, Math.floor(event.currentTarget.valueAsNumber) || 1))
        }
      />
      <select
        aria-label={`Item to ${verb}`}
        onChange={(event) => (item.value = event.currentTarget.value)}
      >
        {items.map(({ name, title }) => (
          <option key={name} value={name} selected={name === item.value}>
            {title}
          </option>
        ))}
      </select>
    </>
  );
}

function Toolbar({ board, game }: { board: Board; game: Game }) {
  const { tool, space } = board.controls;
  const done = stepsDone.value;
  // Only a step can put something into a new space.
  const spaces = useMemo(() => (void done, game.timeline.economy.spaces()), [game, done]);
  function chooseSpace(name: string) {
    space.value = name || undefined;
    board.fit();
  }
  return (
    <div class="toolbar">
      <div class="segments" role="group" aria-label="Tool">
        {TOOLS.map((name) => (
          <button
            key={name}
            aria-pressed={tool.value === name}
            title={HINTS[name]}
            onClick={() => (tool.value = name)}
          >
            {name}
          </button>
        ))}
      </div>
      {(tool.value === "Drop" || tool.value === "Request") && (
        <Amount
          key={tool.value}
          controls={board.controls}
          game={game}
          verb={tool.value === "Drop" ? "drop" : "request"}
        />
      )}
      <span class="muted hint" title={HINTS[tool.value]}>
        {HINTS[tool.value]}
      </span>
      {(spaces.length > 0 || space.value !== undefined) && (
        <select
          aria-label="Space"
          value={space.value ?? ""}
          onChange={(event) => chooseSpace(event.currentTarget.value)}
        >
          <option value="">Main space</option>
          {spaces.map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
      )}
    </div>
  );
}
