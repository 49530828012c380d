export type Vector = [x: number, y: number];

export interface Bounds {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

const [LEAST_ZOOM, MOST_ZOOM, MOST_FITTED_ZOOM] = [0.001, 160, 56];

/** Which part of the world is on the canvas. y runs down, as the rows of a map do. */
export class Camera {
  centre: Vector = [0, 0];
  /** Pixels to a unit. */
  zoom = 32;
  width = 1;
  height = 1;

  x(worldX: number): number {
    return (worldX - this.centre[0]) * this.zoom + this.width / 2;
  }

  y(worldY: number): number {
    return (worldY - this.centre[1]) * this.zoom + this.height / 2;
  }

  toWorld([x, y]: Vector): Vector {
    return [
      (x - this.width / 2) / this.zoom + this.centre[0],
      (y - this.height / 2) / this.zoom + this.centre[1],
    ];
  }

  /** Whether a point of the canvas is on it, or near enough for what is there to show. */
  shows(x: number, y: number): boolean {
    const margin = this.zoom;
    return x > -margin && y > -margin && x < this.width + margin && y < this.height + margin;
  }

  pan(x: number, y: number): void {
    this.centre = [this.centre[0] - x / this.zoom, this.centre[1] - y / this.zoom];
  }

  /** Keeps what is under `pivot` where it is. */
  zoomBy(factor: number, pivot: Vector = [this.width / 2, this.height / 2]): void {
    const [x, y] = this.toWorld(pivot);
    this.zoom = Math.min(Math.max(this.zoom * factor, LEAST_ZOOM), MOST_ZOOM);
    this.pan(pivot[0] - this.x(x), pivot[1] - this.y(y));
  }

  fit({ left, top, right, bottom }: Bounds): void {
    this.centre = [(left + right) / 2, (top + bottom) / 2];
    const zoom = 0.96 * Math.min(this.width / (right - left), this.height / (bottom - top));
    this.zoom = Math.min(Math.max(zoom, LEAST_ZOOM), MOST_FITTED_ZOOM);
  }

  /** Moves to a place if it is out of sight. */
  reveal([x, y]: Vector): void {
    const isInside = (at: number, size: number) => at > 16 && at < size - 16;
    if (!isInside(this.x(x), this.width) || !isInside(this.y(y), this.height)) this.centre = [x, y];
  }
}
