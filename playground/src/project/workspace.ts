// The project in the editor. Every project keeps its own edits, so choosing another loses nothing.

import { batch, signal } from "@preact/signals";

import { notify } from "../notice";
import { EXAMPLES, FIRST_EXAMPLE } from "./examples";
import type { Project } from "./project";
import {
  readCurrent,
  readProject,
  removeProject,
  storedIds,
  writeCurrent,
  writeProject,
} from "./storage";

/** What was changed since the page loaded, in case the browser has no room for it. */
const changed = new Map<string, Project>();
const unsaved = new Set<string>();
let timer: number | undefined;

const find = (id: string) => changed.get(id) ?? readProject(id) ?? EXAMPLES.get(id)?.project();

export const project = signal(find(readCurrent() ?? FIRST_EXAMPLE) ?? find(FIRST_EXAMPLE)!);
export const openPath = signal(project.value.entry);

/** The ids of the user's own projects, and of the examples that they have edited. */
export const kept = signal<ReadonlySet<string>>(new Set(storedIds()));

export function choose(id: string): void {
  const chosen = find(id);
  if (!chosen) return;
  writeCurrent(id);
  batch(() => {
    project.value = chosen;
    openPath.value = chosen.entry;
  });
}

/** Keeps a new project, or a new version of one. */
export function keep(version: Project): void {
  changed.set(version.id, version);
  unsaved.add(version.id);
  if (!kept.value.has(version.id)) kept.value = new Set([...kept.value, version.id]);
  if (version.id === project.value.id) project.value = version;
  clearTimeout(timer);
  timer = window.setTimeout(save, 400);
}

export function edit(path: string, text: string): void {
  keep({ ...project.value, files: new Map(project.value.files).set(path, text) });
}

/** Forgets the present project, or the edits to it if it is an example. */
export function discard(): void {
  const { id } = project.value;
  changed.delete(id);
  unsaved.delete(id);
  removeProject(id);
  kept.value = new Set([...kept.value].filter((other) => other !== id));
  choose(EXAMPLES.has(id) ? id : FIRST_EXAMPLE);
}

function save(): void {
  for (const id of unsaved) {
    if (writeProject(changed.get(id)!)) unsaved.delete(id);
    else notify("This browser cannot store your work. Download it before you leave.");
  }
}

export function startSaving(): void {
  addEventListener("pagehide", save);
  addEventListener("beforeunload", (event) => {
    save();
    if (unsaved.size > 0) event.preventDefault();
  });
}
