import { type Economy, HaulcraftError, type ObjectId, type ObjectRef } from "haulcraft";

import { notify } from "../notice";
import { INK } from "../palette";
import { productsIn } from "../planner/recipes";
import { intervene, revision } from "../play/player";
import type { Game } from "../project/checking";
import { Brush } from "./brush";
import { Camera, type Vector } from "./camera";
import { Controls } from "./controls";
import { Floor } from "./floor";
import { paintCircles, paintLegs, paintThings } from "./paint";
import { boundsOf, placeOf, readScene, type Scene, thingsAt } from "./scene";

/** More robots than this are costly to read, and from afar their paths would hide them. */
const CROWD = 500;

export const cellOf = ([x, y]: Vector): Vector => [Math.round(x) + 0, Math.round(y) + 0];

/** An object's handle, kind and name, if it is in the world. */
export function identify(economy: Economy, of: ObjectRef) {
  try {
    return economy.query({ get: "object", of });
  } catch (error) {
    if (error instanceof HaulcraftError) return undefined;
    throw error;
  }
}

/** The picture of a game's world, and what the tools do to it. */
export class Board {
  game: Game;
  readonly camera = new Camera();
  readonly controls = new Controls();
  /** The cell that the pointer or the arrow keys are on. */
  cursor: Vector | undefined;
  /** Whether the camera shows everything, as it does until the user moves it. */
  isFitted = true;
  readonly #floor = new Floor();
  /** Each edit of the file gives another game, whose world may be larger. */
  #fittedTo: Game | undefined;
  #lastScene: Scene | undefined;
  #sceneKey = "";
  #paintedKey = "";
  /** Whether the present stroke builds walls or removes them. */
  #builds = true;
  /** The selection by kind and name, since handles mean other things after an edit. */
  #selectedAs: ObjectRef | undefined;

  constructor(game: Game) {
    this.game = game;
  }

  /** Goes on with a new version of the game, in which the same thing is selected or none. */
  adopt(game: Game): void {
    if (game === this.game) return;
    this.game = game;
    const same = this.#selectedAs && identify(game.timeline.economy, this.#selectedAs);
    this.controls.selected.value = same?.id;
  }

  #mark(id: ObjectId | undefined): void {
    const thing = id === undefined ? undefined : identify(this.game.timeline.economy, { id });
    const isNamed = thing !== undefined && thing.kind !== "ground";
    this.#selectedAs = isNamed ? ({ [thing.kind]: thing.name } as ObjectRef) : undefined;
    this.controls.selected.value = id;
  }

  get #space(): string | undefined {
    return this.controls.space.value;
  }

  /** The world as of the last revision. */
  scene(): Scene {
    const { economy } = this.game.timeline;
    const key = `${revision.value} ${this.#space}`;
    if (!this.#lastScene || key !== this.#sceneKey) {
      this.#floor.update(economy.query({ get: "map", space: this.#space }));
      [this.#lastScene, this.#sceneKey] = [readScene(economy, this.#space), key];
    }
    return this.#lastScene;
  }

  /** The world on this frame. In a crowd, only the robots are read that often. */
  #liveScene(fraction: number): Scene {
    const [{ economy }, scene] = [this.game.timeline, this.scene()];
    if (scene.robots.length <= CROWD) return readScene(economy, this.#space, fraction);
    return { ...scene, robots: economy.layer("robots", { space: this.#space, fraction }) };
  }

  fit(): void {
    this.camera.fit(boundsOf(this.scene(), this.#floor.rows));
    [this.isFitted, this.#fittedTo] = [true, this.game];
  }

  zoomBy(factor: number, pivot?: Vector): void {
    this.camera.zoomBy(factor, pivot);
    this.isFitted = false;
  }

  resize(width: number, height: number): void {
    [this.camera.width, this.camera.height, this.#paintedKey] = [width, height, ""];
    if (this.isFitted) this.fit();
  }

  select(id: ObjectId | undefined): void {
    this.#mark(id);
    const place = id === undefined ? undefined : placeOf(this.scene(), id);
    if (place) this.camera.reveal(place);
  }

  #thingsAt(at: Vector): ObjectId[] {
    return thingsAt(this.#liveScene(0), at, Math.max(0.7, 10 / this.camera.zoom));
  }

  /** Has the base fill the chest at a place, or the actor there craft, and shows that request. */
  #request(at: Vector): void {
    const { timeline } = this.game;
    const products = productsIn(this.game);
    const item = (products.find(({ name }) => name === this.controls.wanted.value) ?? products[0])
      ?.name;
    if (item === undefined) return notify("No recipe in this file makes anything.");
    const target = this.#thingsAt(at)
      .map((id) => identify(timeline.economy, { id }))
      .find((thing) => thing?.kind === "container" || thing?.kind === "actor");
    if (!target)
      return notify("Click the chest that is to get it, or the actor who is to make it.");
    const count = this.controls.count.value;
    // The name is all that a job shows of what was asked. It may have no dot or slash.
    const name = `${count} ${item} for ${target.name}`.replaceAll(/[./]/g, " ");
    let job = name;
    for (let copy = 2; identify(timeline.economy, { job }); copy++) job = `${name} (${copy})`;
    const whose = target.kind === "actor" ? { actor: target.id } : { to: target.id };
    const outcome = intervene({ do: "request", items: { item, count }, wait: true, job, ...whose });
    if (outcome?.outcome === "object") this.#mark(outcome.value);
  }

  /** Uses the present tool. */
  use(at: Vector): void {
    const { tool, item, count, selected } = this.controls;
    const cell = cellOf(at);
    if (tool.value === "Inspect") {
      // Another click on the same spot goes on to the next thing there.
      const things = this.#thingsAt(at);
      this.#mark(things[(things.indexOf(selected.value ?? NaN) + 1) % things.length]);
    } else if (tool.value === "Drop") {
      const name = this.game.items.has(item.value) ? item.value : [...this.game.items.keys()][0];
      if (name === undefined) return notify("This file defines no items.");
      intervene({
        do: "spawn",
        at: cell,
        items: { item: name, count: count.value },
        space: this.#space,
      });
    } else if (tool.value === "Request") {
      this.#request(at);
    } else if (this.#floor.rows) {
      this.#builds = !this.#floor.isWall(cell);
      this.drawWall(cell, cell);
    } else {
      notify(
        "Walls need a map. Add [map] with its rows to the file, as the Workshop example does.",
      );
    }
  }

  /** Goes on with the stroke that `use` began. */
  drawWall(from: Vector, to: Vector): void {
    const length = Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]));
    for (let step = 0; step <= length; step++) {
      const share = length === 0 ? 0 : step / length;
      const at = cellOf([from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share]);
      if (this.#floor.isWall(at) !== !this.#builds) continue;
      intervene({ do: "set_cell", at, blocked: this.#builds, space: this.#space });
    }
  }

  /** Paints a frame, unless it would be the same as the last. */
  paint(pen: CanvasRenderingContext2D, fraction: number): void {
    if (this.isFitted && this.#fittedTo !== this.game) this.fit();
    const { camera, cursor } = this;
    const { economy } = this.game.timeline;
    const selected = this.controls.selected.value;
    const key = [
      revision.value,
      economy.now,
      fraction,
      this.#space,
      selected,
      cursor,
      camera.centre,
      camera.zoom,
    ].join();
    if (key === this.#paintedKey) return;
    this.#paintedKey = key;

    const [scene, brush] = [this.#liveScene(fraction), new Brush(pen, camera)];
    this.#floor.paint(pen, camera);
    paintCircles(brush, scene.robots, selected);
    const showsAllPaths = brush.isDetailed || scene.robots.length <= CROWD;
    if (showsAllPaths || selected !== undefined) {
      const legs = economy.layer("legs", { space: this.#space, fraction });
      paintLegs(brush, legs, showsAllPaths ? undefined : selected);
    }
    paintThings(brush, scene);
    const place = selected === undefined ? undefined : placeOf(scene, selected);
    if (place)
      brush.box(camera.x(place[0]), camera.y(place[1]), brush.size + 9, undefined, INK.accent);
    if (cursor) {
      const width = Math.max(camera.zoom, 8);
      brush.box(camera.x(cursor[0]), camera.y(cursor[1]), width, "#ffffff10", "#ffffff55");
    }
    brush.paintLabels((id) => economy.label(id) ?? "");
  }
}
