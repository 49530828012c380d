// Decides what some files are: a new project, or more of the one that is open.

import { notify } from "../notice";
import { ask } from "../question";
import { awaitsDraft, DRAFT, placeholder } from "./drafting";
import { baseName, gather, including, isSheet, pathsIn, type Project, stem } from "./project";
import { isArchive, read } from "./reading";
import { create, isOwn, keep, project, titleOf } from "./workspace";

type Texts = ReadonlyMap<string, string>;

const namesIn = (texts: Iterable<string>) => new Set([...texts].flatMap(pathsIn).map(baseName));

/** A browser calls a second download `recipes (1).csv`, and a file manager `recipes - Copy.csv`. */
const original = (name: string) =>
  name.replace(/(\s*\(\d+\)|(\s-)?\scopy(\s\d+)?)+(?=\.\w+$)/i, "");

function begin(texts: Texts, name?: string): void {
  const [given, paths] = [new Map(texts), [...texts.keys()]];
  const areSheets = paths.every(isSheet);
  if (areSheets) given.set(DRAFT, placeholder(paths));
  const included = namesIn(given.values());
  const isEntry = (path: string) =>
    !included.has(baseName(path)) && !/\.map$/i.test(path) && !isSheet(path);
  const entry = [...given.keys()].find(isEntry) ?? paths[0]!;
  const { files, spare } = gather(entry, given);
  for (const path of spare) files.set(files.has(path) ? `spare/${path}` : path, given.get(path)!);
  if (spare.length > 0) notify(`${entry} does not include ${spare.join(", ")}.`);
  const title = areSheets ? paths.slice(0, 3).map(stem).join(" + ") : baseName(entry);
  create(name ?? title, { entry: baseName(entry), files });
}

/** Replaces the files of the same names, and includes the sheets that are new. */
function update(present: Project, given: Texts): void {
  const [all, paths] = [new Map(present.files), [...present.files.keys()]];
  for (const [name, text] of given)
    all.set(paths.find((it) => baseName(it) === name) ?? name, text);
  const isNewSheet = (path: string) => isSheet(path) && !present.files.has(path);
  const sheets = gather(present.entry, all).spare.filter(isNewSheet);
  if (sheets.length > 0 && /\.toml$/i.test(present.entry)) {
    all.set(present.entry, including(all.get(present.entry)!, sheets));
  }
  const { files, spare } = gather(present.entry, all);
  for (const path of spare) files.set(path, all.get(path)!);
  const unused = spare.filter((path) => given.has(baseName(path)));
  if (unused.length > 0) notify(`${present.entry} does not include ${unused.join(", ")}.`);
  keep({ ...present, files });
}

async function place(texts: Texts): Promise<void> {
  const present = project.value;
  const had = new Set([...present.files.keys()].map(baseName));
  const wanted = namesIn(present.files.values());
  const meant = (name: string) =>
    [name, original(name)].find((it) => had.has(it) || wanted.has(it)) ?? name;
  const given = new Map([...texts].map(([name, text]) => [meant(name), text]));
  // Two versions of one file cannot both take its place.
  if (given.size < texts.size) return begin(texts);
  const names = [...given.keys()];
  const [old, added] = [names.filter((it) => had.has(it)), names.filter((it) => !had.has(it))];
  const areSheets = names.every(isSheet) && isOwn(present.id);
  // Sheets that have not yet loaded are seldom a whole game, so the others may follow them.
  const areMissing = names.every((it) => wanted.has(it)) || (areSheets && awaitsDraft(present));
  if (areMissing && old.length === 0) return update(present, given);
  if (old.length === 0 && !areSheets) return begin(texts);

  const changes = [
    old.length > 0 && `replaces ${old.join(", ")}`,
    added.length > 0 && `adds ${added.join(", ")}`,
  ];
  const question = `Update ${titleOf(present.id)}? That ${changes.filter(Boolean).join(" and ")}.`;
  const answer = await ask(question, ["Update", "New project"]);
  if (answer === "Update") update(project.value, given);
  else if (answer === "New project") begin(texts);
}

export async function openFiles(chosen: readonly File[]): Promise<void> {
  if (chosen.length === 0) return;
  let given: Texts;
  try {
    given = new Map((await Promise.all(chosen.map(read))).flat());
  } catch (error) {
    return notify(`Nothing was opened: ${error instanceof Error ? error.message : String(error)}`);
  }
  const archive = chosen.find(isArchive);
  return archive ? begin(given, stem(archive.name)) : place(given);
}
