// Spreadsheets hold no world and can include nothing, so they get a file that does both.
//
// A mark in that file has a checksum of the world below it. While the two agree, nobody has edited
// the world, and it is written again whenever the sheets change. The mark survives a download.

import { type Diagnostic, FileError, Scenario } from "haulcraft";

import { allContents } from "./bytes";
import { including, type Project } from "./project";

export const DRAFT = "game.toml";
const MARK = /^# What is below follows the sheets until you edit it\. \[(\w+)\]\n?/m;
const PROMISE =
  "# A world and a script will be written here once there are recipes, and no errors.\n";
const MOST_LACKS = 20;

function checksum(text: string): string {
  let sum = 0;
  for (const letter of text) sum = (Math.imul(sum, 31) + letter.codePointAt(0)!) >>> 0;
  return sum.toString(36);
}

const marked = (world: string) =>
  `# What is below follows the sheets until you edit it. [${checksum(world)}]\n${world}`;

/** The file for some sheets, until they load. */
export const placeholder = (sheets: readonly string[]): string =>
  including(`\n${marked(PROMISE)}`, sheets);

export const awaitsDraft = ({ entry, files }: Project): boolean =>
  files.get(entry)?.endsWith(PROMISE) ?? false;

/** The entry's text above and below the mark, if it has one. */
function parts({ entry, files }: Project) {
  const text = files.get(entry) ?? "";
  const mark = MARK.exec(text);
  if (!mark) {
    const head = text.slice(0, -PROMISE.length);
    return text.endsWith(PROMISE) ? { head, world: PROMISE, isEdited: false } : undefined;
  }
  const [head, world] = [text.slice(0, mark.index), text.slice(mark.index + mark[0].length)];
  return { head, world, isEdited: world.trim() !== "" && checksum(world) !== mark[1] };
}

/** The world that the sheets would get now. The old one is left out, since it may no longer load. */
function freshWorld({ entry, files }: Project, head: string): string | undefined {
  let scenario: Scenario | undefined;
  try {
    scenario = Scenario.load({ entry, files: { ...allContents(files), [entry]: head } });
    return scenario.draft();
  } catch (error) {
    if (error instanceof FileError) return undefined;
    throw error;
  } finally {
    scenario?.free();
  }
}

/** The entry's new text, if its world is untouched and the sheets call for another. */
export function redrafted(version: Project): string | undefined {
  const old = parts(version);
  const world = old && !old.isEdited ? freshWorld(version, old.head) : undefined;
  return old && world !== undefined && world !== old.world ? old.head + marked(world) : undefined;
}

/** The lines of a written world that name something it needs, and what to call that. */
const NEEDS = [
  { line: /^ {2}\{ do = "keep", .* recipe = (".*"), count .*$/gm, what: "an order for the recipe" },
  { line: /^ {2}"\d+ (.*)",$/gm, what: "a supply of" },
  { line: /^station = (".*")$/gm, what: "a bench with the station" },
];

/** A warning for each thing that a fresh world would have, and an edited one never mentions. */
export function lacks(version: Project): Diagnostic[] {
  const old = parts(version);
  if (!old?.isEdited) return [];
  const fresh = freshWorld(version, old.head) ?? "";
  const own = old.world.replaceAll(/^\s*#.*/gm, "").toLowerCase();
  const quotes = own.matchAll(/"(?:\d+ )?([^"\n]*)"|'(?:\d+ )?([^'\n]*)'/g);
  const mentioned = new Set(Array.from(quotes, (match) => match[1] ?? match[2]));
  const line = old.head.split("\n").length;
  const place = { file: version.entry, line, column: 1, end_line: line, end_column: 54 };
  const found = NEEDS.flatMap((need) =>
    [...fresh.matchAll(need.line)]
      .map(([written, name]) => ({ written: written.trim(), name: name!.replaceAll(/^"|"$/g, "") }))
      .filter(({ name }) => !mentioned.has(name))
      .map(({ written, name }): Diagnostic => ({
        ...place,
        severity: "warning",
        message: `this world was edited, and lacks ${need.what} "${name}"`,
        help: `a new one would have \`${written}\`. Delete all below this line to get that, or the line itself to keep yours.`,
        related: null,
      })),
  );
  return found.slice(0, MOST_LACKS);
}
