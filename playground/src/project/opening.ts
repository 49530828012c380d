import { notify } from "../notice";
import { awaitsDraft, DRAFT, placeholder } from "./drafting";
import { baseName, gather, isSheet, pathsIn } from "./project";
import { choose, keep, kept, project } from "./workspace";

const MOST_MEGABYTES = 16;

/** Text as editors and spreadsheets save it: UTF-8, UTF-16 with a mark, or else Windows-1252. */
function decode(bytes: Uint8Array): string {
  const mark = `${bytes[0]} ${bytes[1]}`;
  const encoding = { "255 254": "utf-16le", "254 255": "utf-16be" }[mark] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

async function read(file: File): Promise<[string, string]> {
  if (file.size > MOST_MEGABYTES * 2 ** 20) {
    throw new Error(`${file.name} is larger than ${MOST_MEGABYTES} MB.`);
  }
  if (/\.(xlsx?|ods|numbers)$/i.test(file.name)) {
    throw new Error(`${file.name} is a workbook. Save each of its sheets as CSV.`);
  }
  const text = decode(new Uint8Array(await file.arrayBuffer()));
  if (text.includes("\0")) throw new Error(`${file.name} is not a text file.`);
  return [file.name, text.replace(/\r\n?/g, "\n")];
}

const namesIn = (texts: Iterable<string>) => new Set([...texts].flatMap(pathsIn).map(baseName));

function freeId(entry: string): string {
  let id = `file:${entry}`;
  for (let copy = 2; kept.value.has(id); copy++) id = `file:${entry} (${copy})`;
  return id;
}

/** Makes a project of some files, or adds them to the present one if it includes just those. */
export async function openFiles(chosen: readonly File[]): Promise<void> {
  if (chosen.length === 0) return;
  let given: Map<string, string>;
  try {
    given = new Map(await Promise.all(chosen.map(read)));
  } catch (error) {
    return notify(`Nothing was opened: ${error instanceof Error ? error.message : String(error)}`);
  }
  const names = [...given.keys()];
  const present = project.value;
  const had = new Map([...present.files].map(([path, text]) => [baseName(path), text]));
  const wanted = namesIn(had.values());
  const areSheets = names.every(isSheet);
  // One sheet is seldom a whole game, so the others may follow it.
  const isAlone = awaitsDraft(present) && [...had.keys()].filter(isSheet).length === 1;
  if (areSheets && isAlone && names.every((name) => !had.has(name))) {
    const files = new Map([...present.files, ...given]);
    files.set(present.entry, placeholder([...files.keys()].filter(isSheet)));
    return keep({ ...present, files });
  }
  const known = names.filter((name) => had.has(name)).join(", ");
  const question = `Replace ${known} in ${present.entry}? Cancel opens a new project.`;
  if (names.every((name) => wanted.has(name)) && (!known || (areSheets && confirm(question)))) {
    const more = gather(present.entry, new Map([...had, ...given]));
    return keep({ ...present, files: new Map([...present.files, ...more]) });
  }
  if (areSheets) given.set(DRAFT, placeholder(names));
  const included = namesIn(given.values());
  const isEntry = (name: string) => !included.has(name) && !/\.map$/i.test(name) && !isSheet(name);
  const entry = [...given.keys()].find(isEntry) ?? names[0]!;
  const files = gather(entry, given);
  const used = new Set([...files.keys()].map(baseName));
  const spare = names.filter((name) => !used.has(name));
  for (const name of spare) files.set(name, given.get(name)!);
  if (spare.length > 0) notify(`${entry} does not include ${spare.join(", ")}.`);
  const id = freeId(entry);
  keep({ id, entry, files });
  choose(id);
}
