/** Refers to one object. It is the same after a save and on every peer. */
export type ObjectId = number;

/** An object by handle or by name. A container may also be `"player.backpack"`. */
export type Ref = ObjectId | string;

/** Wherever a list is expected, one value will do. */
export type List<T> = T | readonly T[];

/** What vars, props and a stack's data are made of. */
export type Value = boolean | number | string | readonly Value[] | Data;
export interface Data {
  readonly [key: string]: Value;
}

/** Counts by the name of an item or a currency. */
export type Counts = Record<string, number>;
