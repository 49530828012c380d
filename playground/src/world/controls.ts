import { signal } from "@preact/signals";
import type { ObjectId } from "haulcraft";

export const TOOLS = ["Inspect", "Drop", "Wall", "Request"] as const;

/** What the user has chosen in the world view. It outlasts a visit to another view. */
export class Controls {
  readonly tool = signal<(typeof TOOLS)[number]>("Inspect");
  readonly item = signal("");
  /** The item to request. */
  readonly wanted = signal("");
  readonly count = signal(1);
  readonly space = signal<string | undefined>(undefined);
  readonly selected = signal<ObjectId | undefined>(undefined);
}
