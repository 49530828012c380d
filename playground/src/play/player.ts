// Drives the loaded game's timeline from the browser's frames.

import { batch, signal } from "@preact/signals";
import { Clock, type Command, type Diagnostic, HaulcraftError, type Outcome } from "haulcraft";

import { sentence } from "../format";
import { notify } from "../notice";
import { loaded } from "../project/checking";

/** Of each frame. A world that needs more plays slower than asked, and the page stays alive. */
const SIMULATING_MILLISECONDS = 10;
const REFRESH_MILLISECONDS = 200;
/** A hidden tab does not catch up when it is shown again. */
const LONGEST_FRAME_SECONDS = 0.1;

export const isPlaying = signal(false);
export const speed = signal(1);
/** The tick that the user has asked for, until it is reached. */
export const target = signal<number | undefined>(undefined);
/** Changes when the world has, a few times a second at most. Text reads it to be drawn again. */
export const revision = signal(0);
export const stepsDone = signal(0);
export const failures = signal<readonly Diagnostic[]>([]);

let clock = new Clock(1);
let refreshedAt = 0;
const painters = new Set<(fraction: number) => void>();

/** Calls a function on every frame, with how far it is into the next tick. */
export function onFrame(painter: (fraction: number) => void): () => void {
  painters.add(painter);
  return () => void painters.delete(painter);
}

function refresh(): void {
  const run = loaded.peek()?.timeline.run;
  refreshedAt = performance.now();
  batch(() => {
    revision.value = revision.peek() + 1;
    const done = run?.stepsDone ?? 0;
    if (done === stepsDone.peek()) return;
    stepsDone.value = done;
    const failed = run?.failures() ?? [];
    if (failed.length + failures.peek().length > 0) failures.value = failed;
  });
}

export function togglePlaying(): void {
  isPlaying.value = !isPlaying.value;
  target.value = undefined;
  refresh();
}

export function step(unit: "tick" | "second", direction: 1 | -1): void {
  const timeline = loaded.value?.timeline;
  if (!timeline) return;
  const ticks = unit === "tick" ? 1 : timeline.economy.ticksPerSecond;
  isPlaying.value = false;
  target.value = Math.max(0, (target.value ?? timeline.now) + direction * ticks);
}

export function runToEnd(): void {
  target.value = loaded.value?.timeline.length;
}

export function restart(): void {
  loaded.value?.timeline.restart();
  target.value = 0;
}

/** Does what the user asks of the world, or tells them why not. */
export function intervene(command: Command): Outcome | undefined {
  let outcome;
  try {
    outcome = loaded.value?.timeline.execute(command);
  } catch (error) {
    if (!(error instanceof HaulcraftError)) throw error;
    notify(sentence(error.message));
  }
  refresh();
  return outcome;
}

function frame(seconds: number): void {
  const timeline = loaded.value?.timeline;
  if (!timeline) return;
  const isMoving = target.value !== undefined || isPlaying.value;
  if (target.value !== undefined) {
    if (timeline.seek(target.value, 4 * SIMULATING_MILLISECONDS)) {
      target.value = undefined;
      refresh();
    }
  } else if (isPlaying.value) {
    const ticks = clock.ticks(Math.min(seconds, LONGEST_FRAME_SECONDS) * speed.value);
    timeline.seek(timeline.now + ticks, SIMULATING_MILLISECONDS);
  }
  if (isMoving && performance.now() - refreshedAt > REFRESH_MILLISECONDS) refresh();
  for (const painter of painters) painter(isPlaying.value ? clock.fraction : 0);
}

export function startPlayer(): void {
  let project: string | undefined;
  loaded.subscribe((game) => {
    if (game?.project !== project) isPlaying.value = false;
    project = game?.project;
    clock = new Clock(game?.timeline.economy.ticksPerSecond ?? 1);
    target.value = undefined;
    stepsDone.value = -1;
    refresh();
  });
  let last = performance.now();
  requestAnimationFrame(function loop(now) {
    requestAnimationFrame(loop);
    frame((now - last) / 1000);
    last = now;
  });
}
