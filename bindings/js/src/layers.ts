/**
 * The columns of each layer. An `item` is an item's `index`, or -1 for none; `fuelFraction`,
 * `fill`, `progress` and `healthFraction` (-1 for none) run from 0 to 1.
 */
export const COLUMNS = {
  robots: ["id", "x", "y", "homeX", "homeY", "radius", "status", "item", "fuelFraction"],
  /** One row for each leg that a robot has yet to walk. */
  legs: ["id", "x", "y", "toX", "toY"],
  ground: ["id", "x", "y", "item", "count"],
  /** Only those that stand in the world by themselves. */
  containers: ["id", "x", "y", "item", "count", "fill"],
  benches: ["id", "x", "y", "state", "progress"],
  actors: ["id", "x", "y", "healthFraction"],
  pickups: ["id", "x", "y", "radius", "gone"],
} as const;

/** What each number in the `status` column means. */
export const ROBOT_STATUSES = ["idle", "working", "charging", "broken", "carried"] as const;

/** What each number in the `state` column means. */
export const BENCH_STATES = ["idle", "running", "blocked", "waiting"] as const;

export type Layer = keyof typeof COLUMNS;
export type Column<L extends Layer> = (typeof COLUMNS)[L][number];

/** All the things of one kind, as one array of numbers: cheap enough to read on every frame. */
export class Rows<L extends Layer> {
  /** Row after row, in the order of `COLUMNS`. */
  readonly numbers: Float64Array;
  readonly length: number;
  readonly #columns: readonly string[];

  /** @internal */
  constructor(layer: L, numbers: Float64Array) {
    this.numbers = numbers;
    this.#columns = COLUMNS[layer];
    this.length = numbers.length / this.#columns.length;
  }

  /** A function from a row's number to its value in this column. */
  column(name: Column<L>): (row: number) => number {
    const [numbers, width] = [this.numbers, this.#columns.length];
    const offset = this.#columns.indexOf(name);
    if (offset < 0) throw new RangeError(`no column ${name} among ${this.#columns.join(", ")}`);
    return (row) => numbers[row * width + offset] ?? NaN;
  }
}
