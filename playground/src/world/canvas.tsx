import { useLayoutEffect, useRef } from "preact/hooks";

import { onFrame } from "../play/player";
import { type Board, cellOf } from "./board";
import type { Vector } from "./camera";

/** A press that moves less than this many pixels is a click. */
const CLICK_SLACK = 4;

const ARROWS = new Map<string, Vector>([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, -1]],
  ["ArrowDown", [0, 1]],
]);

const pointOf = (event: MouseEvent): Vector => [event.offsetX, event.offsetY];

function onKey(board: Board, event: KeyboardEvent): void {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const cursor = board.cursor ?? cellOf(board.camera.centre);
  const arrow = ARROWS.get(event.key);
  if (arrow) {
    const stride = event.shiftKey ? 10 : 1;
    board.cursor = [cursor[0] + arrow[0] * stride, cursor[1] + arrow[1] * stride];
    board.camera.reveal(board.cursor);
  } else if (event.key === "Enter") board.use(cursor);
  else if (event.key === "Escape") board.select(undefined);
  else if (event.key === "+" || event.key === "=") board.zoomBy(1.4);
  else if (event.key === "-") board.zoomBy(1 / 1.4);
  else if (event.key === "0") board.fit();
  else return;
  event.preventDefault();
}

/** A drag draws with the wall tool, and otherwise pans. */
function followPointer(board: Board, canvas: HTMLCanvasElement, signal: AbortSignal): void {
  const { camera } = board;
  let press: { last: Vector; does: "click" | "pan" | "draw" } | undefined;
  canvas.addEventListener(
    "pointerdown",
    (event) => {
      canvas.setPointerCapture(event.pointerId);
      const draws = board.controls.tool.value === "Wall";
      press = { last: pointOf(event), does: event.button !== 0 ? "pan" : draws ? "draw" : "click" };
      if (press.does === "draw") board.use(camera.toWorld(press.last));
    },
    { signal },
  );
  canvas.addEventListener(
    "pointermove",
    (event) => {
      const point = pointOf(event);
      board.cursor = cellOf(camera.toWorld(point));
      if (!press) return;
      const [x, y] = [point[0] - press.last[0], point[1] - press.last[1]];
      if (press.does === "click" && Math.hypot(x, y) < CLICK_SLACK) return;
      if (press.does === "draw") {
        board.drawWall(camera.toWorld(press.last), camera.toWorld(point));
      } else {
        camera.pan(x, y);
        [press.does, board.isFitted] = ["pan", false];
      }
      press.last = point;
    },
    { signal },
  );
  canvas.addEventListener(
    "pointerup",
    (event) => {
      if (press?.does === "click") board.use(camera.toWorld(pointOf(event)));
      press = undefined;
    },
    { signal },
  );
  canvas.addEventListener("pointercancel", () => (press = undefined), { signal });
  canvas.addEventListener("pointerleave", () => (board.cursor = undefined), { signal });
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      board.zoomBy(Math.exp(-event.deltaY / 400), pointOf(event));
    },
    { signal, passive: false },
  );
}

export function Canvas({ board }: { board: Board }) {
  const element = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const canvas = element.current!;
    const pen = canvas.getContext("2d", { alpha: false })!;
    const observer = new ResizeObserver(() => {
      const { clientWidth, clientHeight } = canvas;
      [canvas.width, canvas.height] = [
        clientWidth * devicePixelRatio,
        clientHeight * devicePixelRatio,
      ];
      pen.scale(devicePixelRatio, devicePixelRatio);
      board.resize(clientWidth, clientHeight);
      board.paint(pen, 0);
    });
    observer.observe(canvas);
    const listeners = new AbortController();
    followPointer(board, canvas, listeners.signal);
    const stopPainting = onFrame((fraction) => board.paint(pen, fraction));
    return () => {
      observer.disconnect();
      listeners.abort();
      stopPainting();
    };
  }, [board]);
  return (
    <canvas
      ref={element}
      tabIndex={0}
      role="application"
      aria-label="The world. Arrow keys move the cursor, Enter uses the tool, plus and minus zoom."
      onKeyDown={(event) => onKey(board, event)}
      onFocus={() => (board.cursor ??= cellOf(board.camera.centre))}
      onBlur={() => (board.cursor = undefined)}
    />
  );
}
