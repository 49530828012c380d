import { useLayoutEffect } from "preact/hooks";

import { clockTime } from "../format";
import { IconButton } from "../icons";
import type { Game } from "../project/checking";
import { listenForShortcuts } from "../shortcuts";
import {
  isPlaying,
  restart,
  revision,
  speed,
  step,
  stepsDone,
  target,
  togglePlaying,
} from "./player";

const SPEEDS = [0.25, 1, 4, 16, 64, 256];

export function Transport({ game: { timeline, steps } }: { game: Game }) {
  void revision.value;
  // The keys work only while these controls are on show.
  useLayoutEffect(() => {
    const stop = new AbortController();
    listenForShortcuts(stop.signal);
    return () => stop.abort();
  }, []);
  const rate = timeline.economy.ticksPerSecond;
  const shown = target.value ?? timeline.now;
  function onKeyDown(event: KeyboardEvent) {
    const direction = ({ ArrowLeft: -1, ArrowRight: 1 } as const)[event.key];
    if (!direction) return;
    event.preventDefault();
    step(event.shiftKey ? "tick" : "second", direction);
  }
  return (
    <div class="transport" role="group" aria-label="Time">
      <IconButton icon="restart" label="Restart" keys="R" onClick={restart} />
      <IconButton icon="back" label="Step back" keys="comma" onClick={() => step("second", -1)} />
      <IconButton
        primary
        icon={isPlaying.value ? "pause" : "play"}
        label={isPlaying.value ? "Pause" : "Play"}
        keys="Space"
        onClick={togglePlaying}
      />
      <IconButton
        icon="step"
        label="Step forward"
        keys="full stop"
        onClick={() => step("second", 1)}
      />
      <select
        aria-label="Speed"
        value={speed.value}
        onChange={(event) => (speed.value = Number(event.currentTarget.value))}
      >
        {SPEEDS.map((factor) => (
          <option key={factor} value={factor}>{`${factor}×`}</option>
        ))}
      </select>
      <input
        type="range"
        aria-label="Timeline"
        aria-valuetext={clockTime(shown / rate)}
        max={timeline.length}
        value={shown}
        onKeyDown={onKeyDown}
        onPointerDown={() => (isPlaying.value = false)}
        onInput={(event) => (target.value = event.currentTarget.valueAsNumber)}
      />
      <span role="timer">{clockTime(timeline.now / rate, 2)}</span>
      {steps.length > 0 && (
        <span class="muted script">
          {stepsDone.value < steps.length
            ? `Step ${stepsDone.value + 1} of ${steps.length}`
            : "Script over"}
        </span>
      )}
    </div>
  );
}
