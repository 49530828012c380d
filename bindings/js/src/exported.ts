import { describe_export } from "../glue/haulcraft.js";

import type { Adjustment } from "./messages.js";
import { bytesOf, callJson } from "./module.js";
import type { ObjectId } from "./values.js";

/** For a save or an export that comes from someone else. */
export interface Untrusted {
  /** The most bytes that reading and loading it may take. Past that, its reason is `too_large`. */
  memory?: number;
}

/** What an import made. */
export interface Imported {
  /** Each object's handle before the export, and now. */
  handles: { was: ObjectId; id: ObjectId }[];
  adjustments: Adjustment[];
}

/** A link between an object that was exported and one that stayed. */
export interface Cut {
  from: ObjectId;
  to: ObjectId;
  message: string;
}

/** The objects in an export, by their handles before it, and the links that it cut. */
export function describeExport(
  exported: Uint8Array | string,
  options: Untrusted = {},
): { objects: ObjectId[]; cuts: Cut[] } {
  return callJson(() => describe_export(bytesOf(exported), options.memory));
}
