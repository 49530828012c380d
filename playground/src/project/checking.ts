// Loads the project whenever it changes. The last version that loaded stays on the stage.

import { batch, computed, signal } from "@preact/signals";
import { type Diagnostic, FileError, type Item, Scenario, type Step } from "haulcraft";

import { Timeline } from "../play/timeline";
import { allContents } from "./bytes";
import { lacks, redrafted } from "./drafting";
import type { Project } from "./project";
import { keep, project } from "./workspace";

/** A version of a project that has loaded. */
export interface Game {
  /** The project's id. */
  project: string;
  version: Project;
  /** The version before the last edit. */
  earlier?: Project;
  scenario: Scenario;
  timeline: Timeline;
  steps: Step[];
  /** By name, in the order of their indexes. */
  items: ReadonlyMap<string, Item>;
}

export const loaded = signal<Game | undefined>(undefined);
export const diagnostics = signal<readonly Diagnostic[]>([]);
export const isStale = computed(() => diagnostics.value.some((it) => it.severity === "error"));

function build(version: Project): [Game | undefined, Diagnostic[]] {
  const { id, entry, files } = version;
  let scenario: Scenario | undefined;
  try {
    scenario = Scenario.load({ entry, files: allContents(files) });
    const steps = scenario.steps();
    const timeline = new Timeline(scenario.run({ keepGoing: true }), steps);
    const items = new Map(timeline.economy.query({ get: "items" }).map((it) => [it.name, it]));
    const game = { project: id, version, scenario, timeline, steps, items };
    return [game, [...scenario.warnings(), ...scenario.lints()]];
  } catch (error) {
    scenario?.free();
    if (error instanceof FileError) return [undefined, error.diagnostics];
    const place = { file: entry, line: 1, column: 1, end_line: 1, end_column: 1 };
    const message = String(error);
    return [undefined, [{ ...place, severity: "error", message, help: null, related: null }]];
  }
}

/** Versions that follow one another sooner than this are one edit, such as the digits of a number. */
const EDIT_MILLISECONDS = 1500;
let editedAt = -Infinity;

/** The version that was there before the edit that is being loaded. */
function beforeEdit(old: Game): Project {
  const goesOn = performance.now() - editedAt < EDIT_MILLISECONDS;
  editedAt = performance.now();
  return goesOn ? (old.earlier ?? old.version) : old.version;
}

/** The version that `check` made itself, and so need not load again. */
let drafted: Project | undefined;

function check(version: Project): void {
  const text = redrafted(version);
  const files =
    text === undefined ? version.files : new Map(version.files).set(version.entry, text);
  const [game, found] = build({ ...version, files });
  const old = loaded.peek();
  if (game && old?.project === version.id) game.earlier = beforeEdit(old);
  const replaces = game !== undefined || old?.project !== version.id;
  batch(() => {
    diagnostics.value = [...found, ...lacks(version)];
    if (replaces) loaded.value = game;
  });
  if (text !== undefined) {
    drafted = { ...version, files };
    queueMicrotask(() => project.peek() === version && keep(drafted!));
  }
  // The views may draw the old one once more before they hear of the new.
  if (replaces && old) {
    setTimeout(() => {
      old.timeline.free();
      old.scenario.free();
    }, 1000);
  }
}

export function startChecking(): void {
  let [timer, took, id] = [0, 0, ""];
  project.subscribe((version) => {
    clearTimeout(timer);
    if (version === drafted && version.id === id) return;
    const timed = () => {
      const start = performance.now();
      check(version);
      took = performance.now() - start;
    };
    // A project that is slow to load waits for a longer pause in the typing.
    if (version.id === id) timer = window.setTimeout(timed, Math.min(200 + 2 * took, 1500));
    else timed();
    id = version.id;
  });
}
