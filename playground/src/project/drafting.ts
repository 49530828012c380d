// Spreadsheets hold no world and can include nothing, so they get a file that does both.

import type { Scenario } from "haulcraft";

import type { Project } from "./project";

export const DRAFT = "game.toml";
const PROMISE =
  "# A world and a script will be written here once there are recipes, and no errors.\n";

/** The file for some sheets, until they load. */
export const placeholder = (sheets: readonly string[]): string =>
  `include = [${sheets.map((name) => JSON.stringify(name)).join(", ")}]\n\n${PROMISE}`;

export const awaitsDraft = ({ entry, files }: Project): boolean =>
  files.get(entry)?.endsWith(PROMISE) ?? false;

/** The entry's text with the promise kept, if it can be now. */
export function drafted(version: Project, scenario: Scenario): string | undefined {
  const draft = awaitsDraft(version) ? scenario.draft() : undefined;
  return draft && version.files.get(version.entry)?.replace(PROMISE, () => draft);
}
