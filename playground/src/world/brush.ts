import type { ObjectId, Layer, Rows } from "haulcraft";

import { INK } from "../palette";
import type { Camera } from "./camera";

const DETAIL_FROM_ZOOM = 9;
const LABELS_FROM_ZOOM = 13;
const LONGEST_LABEL = 18;

interface Label {
  id: ObjectId;
  x: number;
  y: number;
}

/** Shapes in the sizes of one frame. */
export class Brush {
  readonly pen: CanvasRenderingContext2D;
  readonly camera: Camera;
  /** The pixels that a thing is wide. Things shrink less than the world does, to stay visible. */
  readonly size: number;
  readonly isDetailed: boolean;
  readonly #labels: Label[] = [];

  constructor(pen: CanvasRenderingContext2D, camera: Camera) {
    this.pen = pen;
    this.camera = camera;
    this.isDetailed = camera.zoom >= DETAIL_FROM_ZOOM;
    this.size = this.isDetailed ? Math.max(camera.zoom * 0.9, 13) : Math.max(camera.zoom * 1.2, 3);
  }

  /** Visits the rows that are in sight, with their place on the canvas. */
  each<L extends Layer>(rows: Rows<L>, paint: (row: number, x: number, y: number) => void): void {
    const [worldX, worldY] = [rows.column("x"), rows.column("y")];
    for (let row = 0; row < rows.length; row++) {
      const x = this.camera.x(worldX(row));
      const y = this.camera.y(worldY(row));
      if (this.camera.shows(x, y)) paint(row, x, y);
    }
  }

  #finish(fill: string | undefined, stroke: string | undefined): void {
    if (fill) {
      this.pen.fillStyle = fill;
      this.pen.fill();
    }
    if (stroke) {
      this.pen.strokeStyle = stroke;
      this.pen.lineWidth = 1.5;
      this.pen.stroke();
    }
  }

  dot(x: number, y: number, width: number, colour: string): void {
    this.pen.fillStyle = colour;
    this.pen.fillRect(x - width / 2, y - width / 2, width, width);
  }

  box(x: number, y: number, width: number, fill?: string, stroke?: string): void {
    this.pen.beginPath();
    this.pen.roundRect(x - width / 2, y - width / 2, width, width, width * 0.18);
    this.#finish(fill, stroke);
  }

  disc(x: number, y: number, radius: number, fill?: string, stroke?: string): void {
    this.pen.beginPath();
    this.pen.arc(x, y, radius, 0, 2 * Math.PI);
    this.#finish(fill, stroke);
  }

  polygon(
    x: number,
    y: number,
    radius: number,
    corners: number,
    fill?: string,
    stroke?: string,
  ): void {
    this.pen.beginPath();
    for (let corner = 0; corner < corners; corner++) {
      const angle = (corner / corners) * 2 * Math.PI;
      this.pen.lineTo(x + radius * Math.sin(angle), y - radius * Math.cos(angle));
    }
    this.pen.closePath();
    this.#finish(fill, stroke);
  }

  /** A share of a circle, clockwise from the top. */
  gauge(x: number, y: number, radius: number, share: number, colour: string): void {
    this.pen.beginPath();
    this.pen.arc(x, y, radius, -Math.PI / 2, (2 * share - 0.5) * Math.PI);
    this.pen.strokeStyle = colour;
    this.pen.lineWidth = Math.max(this.size * 0.1, 2);
    this.pen.stroke();
  }

  text(text: string, x: number, y: number, colour: string, weight = 600): void {
    const { pen } = this;
    pen.font = `${weight} 11px system-ui, sans-serif`;
    [pen.textAlign, pen.textBaseline, pen.lineJoin] = ["center", "middle", "round"];
    [pen.strokeStyle, pen.lineWidth, pen.fillStyle] = [`${INK.outside}cc`, 3, colour];
    pen.strokeText(text, x, y);
    pen.fillText(text, x, y);
  }

  get hasRoomForText(): boolean {
    return this.camera.zoom >= LABELS_FROM_ZOOM;
  }

  /** Asks for a thing's name under it. */
  label(id: ObjectId, x: number, y: number): void {
    if (this.hasRoomForText) this.#labels.push({ id, x, y: y + this.size / 2 + 11 });
  }

  /** Writes the names over all else, leaving out any that would cover an earlier one. */
  paintLabels(nameOf: (id: ObjectId) => string): void {
    const taken: (Label & { half: number })[] = [];
    for (const label of this.#labels.slice(0, 200)) {
      const whole = Array.from(nameOf(label.id));
      const name =
        whole.length > LONGEST_LABEL
          ? `${whole.slice(0, LONGEST_LABEL).join("")}…`
          : whole.join("");
      const half = name.length * 3;
      const covers = (other: (typeof taken)[number]) =>
        Math.abs(other.x - label.x) < other.half + half && Math.abs(other.y - label.y) < 12;
      if (taken.some(covers)) continue;
      taken.push({ ...label, half });
      this.text(name, label.x, label.y, "#c3cad6", 400);
    }
  }
}
