// The project that proves some rates by running them.

import { notify } from "../notice";
import { togglePlaying } from "../play/player";
import type { Game } from "../project/checking";
import { including } from "../project/project";
import { create, titleOf } from "../project/workspace";
import { view } from "../view";

const [WORLD, CONTENT] = ["factory.toml", "content.json"];

/** JSON with a line for each definition, which is easy to edit and takes little room. */
function written(value: unknown, indent = ""): string {
  const isTable = typeof value === "object" && value !== null && !Array.isArray(value);
  if (!isTable || indent.length > 2) return JSON.stringify(value);
  const lines = Object.entries(value).map(
    ([key, inner]) => `${indent}  ${JSON.stringify(key)}: ${written(inner, `${indent}  `)}`,
  );
  return `{\n${lines.join(",\n")}\n${indent}}`;
}

/**
 * Opens and plays a world for the game's content. The content is copied, since to include the
 * game's files would bring their world too.
 */
export function runFactory(game: Game, name: string, world: string): void {
  const { definitions } = game.timeline.economy.query({ get: "content" });
  // Routes lead to containers that the factory does not have.
  const content = `${written({ ...definitions, routes: [] })}\n`;
  const files = new Map([
    [WORLD, including(`\n${world}`, [CONTENT])],
    [CONTENT, content],
  ]);
  create(name, { entry: WORLD, files });
  view.value = "World";
  togglePlaying();
  notify(`This factory is a new project, with a copy of the content of ${titleOf(game.project)}.`);
}
