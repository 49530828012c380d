import { INK } from "../palette";
import type { Camera, Vector } from "./camera";

const GRID_FROM_ZOOM = 10;

const isFloor = (cell: string | undefined) => cell === "." || cell === "G" || cell === "S";

/** The ground, and the map if there is one, which is kept as a picture of one pixel to a cell. */
export class Floor {
  rows: readonly string[] | null = null;
  readonly #picture = document.createElement("canvas");

  update(rows: readonly string[] | null): void {
    const old = this.rows;
    this.rows = rows;
    if (!rows || (old?.length === rows.length && rows.every((row, y) => row === old[y]))) return;
    [this.#picture.width, this.#picture.height] = [rows[0]?.length ?? 1, rows.length];
    const pen = this.#picture.getContext("2d")!;
    pen.fillStyle = INK.wall;
    rows.forEach((row, y) => {
      for (const wall of row.matchAll(/[^.GS]+/g)) pen.fillRect(wall.index, y, wall[0].length, 1);
    });
  }

  /** Nothing, outside the map. */
  isWall([x, y]: Vector): boolean | undefined {
    const cell = this.rows?.[y]?.[x];
    return cell === undefined ? undefined : !isFloor(cell);
  }

  paint(pen: CanvasRenderingContext2D, camera: Camera): void {
    const { width, height } = this.#picture;
    const area: [number, number, number, number] = this.rows
      ? [camera.x(-0.5), camera.y(-0.5), width * camera.zoom, height * camera.zoom]
      : [0, 0, camera.width, camera.height];
    if (this.rows) {
      pen.fillStyle = INK.outside;
      pen.fillRect(0, 0, camera.width, camera.height);
    }
    pen.fillStyle = INK.floor;
    pen.fillRect(...area);
    if (camera.zoom >= GRID_FROM_ZOOM) paintGrid(pen, camera, area);
    pen.imageSmoothingEnabled = camera.zoom < 1;
    if (this.rows) pen.drawImage(this.#picture, ...area);
  }
}

function paintGrid(
  pen: CanvasRenderingContext2D,
  camera: Camera,
  [left, top, width, height]: [number, number, number, number],
): void {
  const [firstX, firstY] = camera.toWorld([Math.max(left, 0), Math.max(top, 0)]);
  const [right, bottom] = [
    Math.min(left + width, camera.width),
    Math.min(top + height, camera.height),
  ];
  pen.fillStyle = INK.grid;
  for (let x = Math.round(firstX) + 0.5; camera.x(x) < right; x++) {
    pen.fillRect(Math.round(camera.x(x)), top, 1, height);
  }
  for (let y = Math.round(firstY) + 0.5; camera.y(y) < bottom; y++) {
    pen.fillRect(left, Math.round(camera.y(y)), width, 1);
  }
}
