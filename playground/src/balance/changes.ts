// Each item's cost beside what it was before the last edit.

import type { Item } from "haulcraft";

import type { Game } from "../project/checking";
import type { ItemCost, Question, Reply } from "./answers";
import { solve } from "./solving";

export const FIGURES = ["seconds", "level", "cost", "profit"] as const;

export interface Row {
  item: string;
  title: string;
  now: ItemCost;
  /** The same as `now` if there was no edit, or the item is new. */
  before: ItemCost;
  mark?: "new" | "changed";
}

export interface Comparison {
  rows: Row[];
  /** Whether there is an earlier version to compare with. */
  isEdited: boolean;
  removed: string[];
}

/** The solver's last digits are noise. */
export function differ(a: number | undefined, b: number | undefined): boolean {
  if (a === undefined || b === undefined) return a !== b;
  return Math.abs(a - b) > 1e-6 * Math.max(Math.abs(a), Math.abs(b));
}

/** Each raw item of either version, with its count now and before. */
export function rawOf({ now, before }: Row): [string, number | undefined, number | undefined][] {
  const [present, old] = [new Map(Object.entries(now.raw)), new Map(Object.entries(before.raw))];
  const names = new Set([...present.keys(), ...old.keys()]);
  return Array.from(names, (item) => [item, present.get(item), old.get(item)]);
}

function compared(
  items: ReadonlyMap<string, Item>,
  present: ReadonlyMap<string, ItemCost>,
  old: ReadonlyMap<string, ItemCost>,
): Row[] {
  return Array.from(present, ([item, now]) => {
    const row: Row = {
      item,
      title: items.get(item)?.title ?? item,
      now,
      before: old.get(item) ?? now,
    };
    const isChanged =
      FIGURES.some((key) => differ(now[key], row.before[key])) ||
      rawOf(row).some(([, count, before]) => differ(count, before));
    if (!old.has(item)) row.mark = "new";
    else if (isChanged) row.mark = "changed";
    return row;
  });
}

export async function compareCosts(
  { version, earlier, items }: Game,
  question: Question,
  stop: AbortSignal,
): Promise<Reply<Comparison>> {
  const now = await solve("costs", version, question, stop);
  if ("error" in now) return now;
  // A choice that names something new is an error in the earlier version, which then gives no marks.
  const before = earlier && (await solve("costs", earlier, question, stop));
  const isEdited = before !== undefined && "answer" in before;
  const present = new Map(Object.entries(now.answer.items));
  const old = isEdited ? new Map(Object.entries(before.answer.items)) : present;
  const removed = [...old.keys()].filter((item) => !present.has(item));
  return { answer: { rows: compared(items, present, old), isEdited, removed } };
}
