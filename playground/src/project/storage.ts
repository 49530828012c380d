// The browser's storage, which all tabs share.

import type { Project } from "./project";

const PROJECT = "haulcraft:project:";
const PLAN = "haulcraft:plan:";
const CURRENT = "haulcraft:current";

/** A browser may forbid storage, or have no room in it. */
function attempt<T>(access: () => T): T | undefined {
  try {
    return access();
  } catch {
    return undefined;
  }
}

const idOf = (key: string | null) => (key?.startsWith(PROJECT) ? [key.slice(PROJECT.length)] : []);

export const storedIds = (): string[] =>
  (attempt(() => Object.keys(localStorage)) ?? []).flatMap(idOf);

/** Each project as this tab last read or wrote it. */
const known = new Map<string, string | undefined>();

const stored = (id: string) => attempt(() => localStorage.getItem(PROJECT + id)) ?? undefined;

export function readProject(id: string): Project | undefined {
  const text = stored(id);
  known.set(id, text);
  return attempt(() => {
    const { entry, files } = JSON.parse(text ?? "");
    const project: Project = { id, entry, files: new Map(files) };
    return typeof project.files.get(entry) === "string" ? project : undefined;
  });
}

/** It is `outdated`, and not written, if another tab has written a version that this one lacks. */
export function writeProject({ id, entry, files }: Project): "stored" | "outdated" | "full" {
  const [text, present] = [JSON.stringify({ entry, files: [...files] }), stored(id)];
  if (![undefined, text, known.get(id)].includes(present)) return "outdated";
  const written = attempt(() => {
    localStorage.setItem(PROJECT + id, text);
    return known.set(id, text);
  });
  return written ? "stored" : "full";
}

export function removeProject(id: string): void {
  attempt(() => [PROJECT, PLAN].forEach((kind) => localStorage.removeItem(kind + id)));
}

/** Calls a function with the id of each project that another tab writes or removes. */
export function onOtherTab(listener: (id: string) => void): void {
  addEventListener("storage", ({ key }) => idOf(key).forEach(listener));
}

/** The project that this tab had open, or in a new tab the one that was chosen last. */
export const readCurrent = () =>
  attempt(() => sessionStorage.getItem(CURRENT) ?? localStorage.getItem(CURRENT));

export function writeCurrent(id: string): void {
  attempt(() => [sessionStorage, localStorage].forEach((each) => each.setItem(CURRENT, id)));
}

/** What was asked of the planner in a project. */
export const readPlan = (id: string): unknown =>
  attempt(() => JSON.parse(localStorage.getItem(PLAN + id) ?? ""));

export function writePlan(id: string, wishes: unknown): void {
  attempt(() => localStorage.setItem(PLAN + id, JSON.stringify(wishes)));
}
