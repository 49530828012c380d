// The project in the editor. Every project keeps its own edits, so choosing another loses nothing.

import { batch, signal } from "@preact/signals";

import { notify } from "../notice";
import { EXAMPLES, FIRST_EXAMPLE } from "./examples";
import type { Project } from "./project";
import {
  onOtherTab,
  readCurrent,
  readPlan,
  readProject,
  removeProject,
  storedIds,
  writeCurrent,
  writePlan,
  writeProject,
} from "./storage";

const OWN = "file:";

/** What is not yet in the browser's storage, or found no room there. */
const unsaved = new Map<string, Project>();
let timer: number | undefined;

const find = (id: string) => unsaved.get(id) ?? readProject(id) ?? EXAMPLES.get(id)?.project();

export const project = signal(find(readCurrent() ?? FIRST_EXAMPLE) ?? find(FIRST_EXAMPLE)!);
export const openPath = signal(project.value.entry);

/** The ids of the user's own projects, and of the examples that they have edited. */
export const kept = signal<ReadonlySet<string>>(new Set(storedIds()));

export const isOwn = (id: string): boolean => id.startsWith(OWN);

export const titleOf = (id: string): string => EXAMPLES.get(id)?.title ?? id.slice(OWN.length);

/** An id with that name, or nearly, which no tab has used. */
function freeId(name: string): string {
  const taken = new Set([...kept.value, ...storedIds()]);
  let id = OWN + name;
  for (let copy = 2; taken.has(id); copy++) id = `${OWN}${name} (${copy})`;
  return id;
}

export function choose(id: string): void {
  const chosen = find(id);
  if (!chosen) return;
  writeCurrent(id);
  batch(() => {
    project.value = chosen;
    openPath.value = chosen.entry;
  });
}

/** Makes a project, and opens it. */
export function create(name: string, { entry, files }: Omit<Project, "id">): void {
  const id = freeId(name);
  keep({ id, entry, files });
  save();
  choose(id);
}

/** Keeps a new version of a project. */
export function keep(version: Project): void {
  unsaved.set(version.id, version);
  if (!kept.value.has(version.id)) kept.value = new Set([...kept.value, version.id]);
  if (version.id === project.value.id) project.value = version;
  clearTimeout(timer);
  timer = window.setTimeout(save, 400);
}

export function edit(path: string, text: string): void {
  keep({ ...project.value, files: new Map(project.value.files).set(path, text) });
}

function forget(id: string): void {
  unsaved.delete(id);
  removeProject(id);
  kept.value = new Set([...kept.value].filter((other) => other !== id));
}

/** Forgets the present project, or the edits to it if it is an example. */
export function discard(): void {
  const { id } = project.value;
  forget(id);
  choose(EXAMPLES.has(id) ? id : FIRST_EXAMPLE);
}

export function rename(name: string): void {
  const old = project.value;
  const wishes = readPlan(old.id);
  if (wishes) writePlan(freeId(name), wishes);
  // The old one goes first, to leave its room in the storage.
  forget(old.id);
  create(name, old);
}

function save(): void {
  for (const version of unsaved.values()) {
    const result = writeProject(version);
    if (result === "stored") unsaved.delete(version.id);
    else if (result === "outdated") setAside(version);
    else notify("This browser cannot store your work. Download it before you leave.");
  }
}

/** Two tabs have changed one project at once, so this tab's version becomes a copy. */
function setAside(version: Project): void {
  const id = freeId(`${titleOf(version.id)}, copy`);
  unsaved.delete(version.id);
  keep({ ...version, id });
  if (project.value.id === version.id) choose(id);
  notify(`Another tab changed ${titleOf(version.id)}. Your version is kept as ${titleOf(id)}.`);
}

function followOtherTab(id: string): void {
  kept.value = new Set([...storedIds(), ...unsaved.keys()]);
  const version = id === project.value.id && !unsaved.has(id) && find(id);
  if (!version) return;
  batch(() => {
    project.value = version;
    if (!version.files.has(openPath.value)) openPath.value = version.entry;
  });
}

export function startSaving(): void {
  writeCurrent(project.value.id);
  onOtherTab(followOtherTab);
  addEventListener("pagehide", save);
  addEventListener("beforeunload", (event) => {
    save();
    if (unsaved.size > 0) event.preventDefault();
  });
}
