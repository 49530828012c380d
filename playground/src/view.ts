import { signal } from "@preact/signals";

export const VIEW_NAMES = ["World", "Charts", "Planner", "Rates", "Costs"] as const;

/** The view that is on show. */
export const view = signal<(typeof VIEW_NAMES)[number]>("World");
