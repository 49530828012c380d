import type { Economy, ObjectId, Rows } from "haulcraft";

import type { Bounds, Vector } from "./camera";

/** In the order that a click prefers them. */
export const KINDS = ["robots", "actors", "benches", "containers", "pickups", "ground"] as const;

/** All that stands in one space at one moment. */
export type Scene = { [Kind in (typeof KINDS)[number]]: Rows<Kind> };

export function readScene(economy: Economy, space: string | undefined, fraction = 0): Scene {
  const options = { space, fraction };
  return {
    robots: economy.layer("robots", options),
    actors: economy.layer("actors", options),
    benches: economy.layer("benches", options),
    containers: economy.layer("containers", options),
    pickups: economy.layer("pickups", options),
    ground: economy.layer("ground", options),
  };
}

function visit(scene: Scene, visitor: (id: ObjectId, x: number, y: number) => void): void {
  for (const kind of KINDS) {
    const rows = scene[kind];
    const [id, x, y] = [rows.column("id"), rows.column("x"), rows.column("y")];
    for (let row = 0; row < rows.length; row++) visitor(id(row), x(row), y(row));
  }
}

/** The things within reach of a place, nearest first. */
export function thingsAt(scene: Scene, at: Vector, reach: number): ObjectId[] {
  const near: [ObjectId, number][] = [];
  visit(scene, (id, x, y) => {
    const distance = Math.hypot(x - at[0], y - at[1]);
    if (distance <= reach) near.push([id, distance]);
  });
  return near.toSorted((a, b) => a[1] - b[1]).map(([id]) => id);
}

export function placeOf(scene: Scene, wanted: ObjectId): Vector | undefined {
  let place: Vector | undefined;
  visit(scene, (id, x, y) => {
    if (id === wanted) place = [x, y];
  });
  return place;
}

export function boundsOf(scene: Scene, map: readonly string[] | null): Bounds {
  if (map)
    return { left: -0.5, top: -0.5, right: (map[0]?.length ?? 1) - 0.5, bottom: map.length - 0.5 };
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  visit(scene, (_, x, y) => {
    [left, right] = [Math.min(left, x - 2), Math.max(right, x + 2)];
    [top, bottom] = [Math.min(top, y - 2), Math.max(bottom, y + 2)];
  });
  return left > right ? { left: -5, top: -5, right: 5, bottom: 5 } : { left, top, right, bottom };
}
