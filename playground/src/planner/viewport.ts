// Which part of a plan's graph is in view. It answers the same gestures and keys as the world.

import { signal } from "@preact/signals";

import { Camera, type Vector } from "../world/camera";
import type { Drawing } from "./layout";

/** Smaller than this cannot be read, so a larger graph opens on its goal. */
const LEAST_OPENING_ZOOM = 0.7;
const MOST_ZOOM = 3;
/** A press that moves less than this many pixels is a click. */
const CLICK_SLACK = 4;
const ARROW_PIXELS = 60;

const ARROWS = new Map<string, Vector>([
  ["ArrowLeft", [ARROW_PIXELS, 0]],
  ["ArrowRight", [-ARROW_PIXELS, 0]],
  ["ArrowUp", [0, ARROW_PIXELS]],
  ["ArrowDown", [0, -ARROW_PIXELS]],
]);

export class Viewport {
  /** For the style sheet. */
  readonly transform = signal("");
  readonly #camera = new Camera();
  #drawing: Drawing | undefined;
  /** Once the user has moved it, it stays where they left it. */
  #isMoved = false;

  #changed(isMoved = true): void {
    const camera = this.#camera;
    this.#isMoved = isMoved;
    this.transform.value = `translate(${camera.x(0)}px, ${camera.y(0)}px) scale(${camera.zoom})`;
  }

  /** Takes a new drawing, or a new size. */
  show(drawing: Drawing, frame: HTMLElement): void {
    const [camera, old] = [this.#camera, this.#drawing];
    [camera.width, camera.height, this.#drawing] = [frame.clientWidth, frame.clientHeight, drawing];
    if (this.#isMoved && old?.nodes.length === drawing.nodes.length) return this.#changed();
    this.fit();
    const goal = drawing.nodes.find(({ kind }) => kind === "goal");
    if (goal && camera.zoom < LEAST_OPENING_ZOOM) {
      camera.zoom = LEAST_OPENING_ZOOM;
      const [across, down] = [camera.width / camera.zoom / 2, camera.height / camera.zoom / 2];
      const x = Math.min(Math.max(goal.x, across), drawing.width - across);
      camera.centre = [
        drawing.width > 2 * across ? x : drawing.width / 2,
        drawing.height > 2 * down ? goal.y + goal.height - down : drawing.height / 2,
      ];
    }
    this.#changed(false);
  }

  fit(): void {
    const { width = 1, height = 1 } = this.#drawing ?? {};
    this.#camera.fit({ left: 0, top: 0, right: width, bottom: height });
    this.#camera.zoom = Math.min(this.#camera.zoom, 1);
    this.#changed();
  }

  zoomBy(factor: number, pivot?: Vector): void {
    this.#camera.zoomBy(Math.min(factor, MOST_ZOOM / this.#camera.zoom), pivot);
    this.#changed();
  }

  reveal(place: Vector): void {
    this.#camera.reveal(place);
    this.#changed();
  }

  #pan(by: Vector): void {
    this.#camera.pan(...by);
    this.#changed();
  }

  onKey(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS.get(event.key);
    if (arrow) this.#pan(arrow);
    else if (event.key === "+" || event.key === "=") this.zoomBy(1.4);
    else if (event.key === "-") this.zoomBy(1 / 1.4);
    else if (event.key === "0") this.fit();
    else return;
    event.preventDefault();
  }

  /** A drag pans, even from a box, and the wheel zooms. */
  followPointer(frame: HTMLElement, stop: AbortSignal): void {
    let last: Vector | undefined;
    const options = { signal: stop, passive: false };
    function onDown(event: PointerEvent) {
      last = [event.clientX, event.clientY];
    }
    const onMove = (event: PointerEvent) => {
      if (!last || event.buttons === 0) return;
      const by: Vector = [event.clientX - last[0], event.clientY - last[1]];
      if (!frame.hasPointerCapture(event.pointerId) && Math.hypot(...by) < CLICK_SLACK) return;
      // With the pointer captured, letting go is no click on the box under it.
      frame.setPointerCapture(event.pointerId);
      last = [event.clientX, event.clientY];
      this.#pan(by);
    };
    const onWheel = (event: WheelEvent) => {
      event.preventDefault();
      const { left, top } = frame.getBoundingClientRect();
      this.zoomBy(Math.exp(-event.deltaY / 400), [event.clientX - left, event.clientY - top]);
    };
    frame.addEventListener("pointerdown", onDown, options);
    frame.addEventListener("pointermove", onMove, options);
    frame.addEventListener("pointerup", () => (last = undefined), options);
    frame.addEventListener("wheel", onWheel, options);
  }
}
