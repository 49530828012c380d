import type { Project } from "./project";

const PROJECT = "haulcraft:project:";
const CURRENT = "haulcraft:current";

/** A browser may forbid storage, or have no room in it. */
function attempt<T>(access: (storage: Storage) => T): T | undefined {
  try {
    return access(localStorage);
  } catch {
    return undefined;
  }
}

export function storedIds(): string[] {
  const keys = attempt((storage) => Object.keys(storage)) ?? [];
  return keys.filter((key) => key.startsWith(PROJECT)).map((key) => key.slice(PROJECT.length));
}

export function readProject(id: string): Project | undefined {
  return attempt((storage) => {
    const { entry, files } = JSON.parse(storage.getItem(PROJECT + id) ?? "");
    const project: Project = { id, entry, files: new Map(files) };
    return typeof project.files.get(entry) === "string" ? project : undefined;
  });
}

/** Says whether it was stored. */
export function writeProject({ id, entry, files }: Project): boolean {
  const text = JSON.stringify({ entry, files: [...files] });
  return attempt((storage) => (storage.setItem(PROJECT + id, text), true)) ?? false;
}

export const removeProject = (id: string) => attempt((storage) => storage.removeItem(PROJECT + id));

export const readCurrent = () => attempt((storage) => storage.getItem(CURRENT));

export const writeCurrent = (id: string) => attempt((storage) => storage.setItem(CURRENT, id));
