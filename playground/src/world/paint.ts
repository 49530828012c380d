// How each kind of thing looks.

import { BENCH_STATES, type ObjectId, ROBOT_STATUSES, type Rows } from "haulcraft";

import { INK, itemColour } from "../palette";
import type { Brush } from "./brush";
import type { Scene } from "./scene";
import { paintSwarm } from "./swarm";

/** With more robots than this, only the selected one shows its circle and none its name. */
const FEW_ROBOTS = 24;

const COMPACT = new Intl.NumberFormat("en", { notation: "compact" });

export const ROBOT_COLOURS = {
  idle: INK.muted,
  working: INK.busy,
  charging: INK.accent,
  broken: INK.bad,
  carried: INK.wall,
};
export const BENCH_COLOURS = {
  idle: INK.muted,
  running: INK.good,
  blocked: INK.bad,
  waiting: INK.accent,
};

export function paintCircles(brush: Brush, robots: Rows<"robots">, selected?: ObjectId): void {
  if (robots.length > FEW_ROBOTS && selected === undefined) return;
  const { camera } = brush;
  const [id, radius] = [robots.column("id"), robots.column("radius")];
  const [homeX, homeY] = [robots.column("homeX"), robots.column("homeY")];
  for (let row = 0; row < robots.length; row++) {
    const isSelected = id(row) === selected;
    if (!isSelected && robots.length > FEW_ROBOTS) continue;
    const [x, y] = [camera.x(homeX(row)), camera.y(homeY(row))];
    const [fill, stroke] = isSelected
      ? [`${INK.busy}12`, `${INK.busy}aa`]
      : [undefined, `${INK.busy}30`];
    brush.disc(x, y, radius(row) * camera.zoom, fill, stroke);
    brush.disc(x, y, brush.size * 0.2, undefined, `${INK.busy}66`);
  }
}

/** Every robot's way ahead, or `only` one's. */
export function paintLegs({ pen, camera }: Brush, legs: Rows<"legs">, only?: ObjectId): void {
  const [id, x, y] = [legs.column("id"), legs.column("x"), legs.column("y")];
  const [toX, toY] = [legs.column("toX"), legs.column("toY")];
  pen.beginPath();
  for (let row = 0; row < legs.length; row++) {
    const from = [camera.x(x(row)), camera.y(y(row))] as const;
    const to = [camera.x(toX(row)), camera.y(toY(row))] as const;
    const isShown =
      only === undefined ? legs.length < 500 || camera.shows(...from) : id(row) === only;
    if (!isShown) continue;
    // From the far end, so that the dashes hold still as the robot walks.
    pen.moveTo(...to);
    pen.lineTo(...from);
  }
  const isCrowded = only === undefined && legs.length >= 500;
  [pen.strokeStyle, pen.lineWidth] = isCrowded ? [`${INK.busy}38`, 1] : [`${INK.busy}99`, 1.5];
  pen.setLineDash(isCrowded ? [] : [4, 4]);
  pen.stroke();
  pen.setLineDash([]);
}

export function paintThings(brush: Brush, scene: Scene): void {
  paintBenches(brush, scene.benches);
  paintContainers(brush, scene.containers);
  paintPickups(brush, scene.pickups);
  paintGround(brush, scene.ground);
  paintActors(brush, scene.actors);
  if (brush.isDetailed) paintRobots(brush, scene.robots);
  else paintDots(brush, scene.robots);
}

function paintContainers(brush: Brush, rows: Rows<"containers">): void {
  const { pen, size } = brush;
  const [id, item] = [rows.column("id"), rows.column("item")];
  const [count, fill] = [rows.column("count"), rows.column("fill")];
  brush.each(rows, (row, x, y) => {
    if (!brush.isDetailed) return brush.dot(x, y, size * 1.3, INK.chest);
    brush.box(x, y, size, INK.chestInside, INK.chest);
    if (count(row) > 0) {
      const inner = size - 6;
      const level = Math.max(inner * fill(row), 2);
      pen.fillStyle = itemColour(item(row));
      pen.fillRect(x - inner / 2, y + inner / 2 - level, inner, level);
      if (brush.hasRoomForText) brush.text(COMPACT.format(count(row)), x, y, INK.text);
    }
    brush.label(id(row), x, y);
  });
}

function paintBenches(brush: Brush, rows: Rows<"benches">): void {
  const { size } = brush;
  const [id, state, progress] = [rows.column("id"), rows.column("state"), rows.column("progress")];
  // Benches with a `count` stand on one spot.
  const piles = new Map<string, [x: number, y: number, count: number]>();
  brush.each(rows, (row, x, y) => {
    const name = BENCH_STATES[state(row)] ?? "idle";
    const colour = BENCH_COLOURS[name];
    if (!brush.isDetailed) return brush.dot(x, y, size * 1.3, colour);
    brush.polygon(x, y, size * 0.6, 6, INK.bench, colour);
    brush.gauge(x, y, size * 0.28, 1, INK.outside);
    brush.gauge(x, y, size * 0.28, progress(row), colour);
    if (name === "blocked") brush.text("!", x, y + 0.5, INK.bad, 800);
    brush.label(id(row), x, y + size * 0.08);
    piles.set(`${x} ${y}`, [x, y, 1 + (piles.get(`${x} ${y}`)?.[2] ?? 0)]);
  });
  for (const [x, y, count] of piles.values()) {
    if (count > 1 && brush.hasRoomForText) brush.text(`×${count}`, x, y - size * 0.6 - 8, INK.text);
  }
}

function paintPickups(brush: Brush, rows: Rows<"pickups">): void {
  const [id, radius, gone] = [rows.column("id"), rows.column("radius"), rows.column("gone")];
  brush.each(rows, (row, x, y) => {
    if (!gone(row)) brush.disc(x, y, radius(row) * brush.camera.zoom, `${INK.pickup}14`);
    const fill = gone(row) ? undefined : INK.pickup;
    brush.polygon(x, y, brush.size * 0.36, 4, fill, `${INK.pickup}88`);
    brush.label(id(row), x, y);
  });
}

function paintGround(brush: Brush, rows: Rows<"ground">): void {
  const { size } = brush;
  const [item, count] = [rows.column("item"), rows.column("count")];
  brush.each(rows, (row, x, y) => {
    if (!brush.isDetailed) return brush.dot(x, y, size * 0.7, itemColour(item(row)));
    brush.box(x, y, size * 0.42, itemColour(item(row)), INK.outside);
    if (brush.hasRoomForText && count(row) > 1) {
      brush.text(COMPACT.format(count(row)), x, y + size * 0.21 + 8, INK.text);
    }
  });
}

function paintActors(brush: Brush, rows: Rows<"actors">): void {
  const { pen, size } = brush;
  const [id, health] = [rows.column("id"), rows.column("healthFraction")];
  brush.each(rows, (row, x, y) => {
    brush.disc(x, y - size * 0.17, size * 0.18, INK.actor);
    pen.beginPath();
    pen.arc(x, y + size * 0.4, size * 0.34, Math.PI, 0);
    pen.fill();
    if (brush.isDetailed && health(row) >= 0) {
      for (const [share, colour] of [
        [1, INK.wall],
        [health(row), INK.good],
      ] as const) {
        pen.fillStyle = colour;
        pen.fillRect(x - size * 0.4, y - size * 0.55, size * 0.8 * share, 3);
      }
    }
    brush.label(id(row), x, y);
  });
}

const robotColour = (status: number) => ROBOT_COLOURS[ROBOT_STATUSES[status] ?? "idle"];

function paintRobots(brush: Brush, rows: Rows<"robots">): void {
  const { size } = brush;
  const [id, status] = [rows.column("id"), rows.column("status")];
  const [item, fuel] = [rows.column("item"), rows.column("fuelFraction")];
  brush.each(rows, (row, x, y) => {
    brush.disc(x, y, size * 0.32, robotColour(status(row)), INK.outside);
    brush.dot(x - size * 0.11, y, size * 0.1, INK.outside);
    brush.dot(x + size * 0.11, y, size * 0.1, INK.outside);
    if (fuel(row) < 1)
      brush.gauge(x, y, size * 0.44, fuel(row), fuel(row) < 0.25 ? INK.bad : `${INK.good}aa`);
    if (item(row) >= 0)
      brush.box(x, y - size * 0.42, size * 0.38, itemColour(item(row)), INK.outside);
    if (rows.length <= FEW_ROBOTS) brush.label(id(row), x, y);
  });
}

function paintDots(brush: Brush, rows: Rows<"robots">): void {
  const [status, item] = [rows.column("status"), rows.column("item")];
  paintSwarm(brush, rows, (row) =>
    item(row) >= 0 ? itemColour(item(row)) : robotColour(status(row)),
  );
}
