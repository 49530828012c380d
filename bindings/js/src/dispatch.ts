// Runs a game's seams for the module, which knows each only by a key.

import { set_dispatcher } from "../glue/haulcraft.js";

import { callJson, encode } from "./module.js";
import type { CommandContext, EffectContext, TripContext } from "./seams.js";

/** An object with a method for each thing that it answers. */
export type Entry = object;

/** A seam's code. Whatever can still call it must hold this. */
export interface Kept {
  readonly key: number;
  readonly entry: Entry;
}

type Request = <T>(word: string, values?: object) => T;

/** The methods of each seam, of which it needs at least one. */
const ASKS: Record<string, readonly string[]> = {
  router: ["route"],
  validator: ["validate"],
  modifier: ["factors", "finish"],
  rule: ["allows"],
  navigator: ["way"],
  authority: ["judge"],
  effect: ["apply"],
  decorator: ["before", "after"],
  condition: ["holds"],
};

const live = new Map<number, WeakRef<Kept>>();
const collected = new FinalizationRegistry<number>((key) => live.delete(key));
let lastKey = 0;
let depth = 0;

/** Whether a seam is running. */
export function isAsking(): boolean {
  return depth > 0;
}

export function newKey(): number {
  return ++lastKey;
}

export function keep(seam: string, entry: Entry): Kept {
  const asks = ASKS[seam] ?? [];
  if (typeof entry !== "object" || !asks.some((word) => methodOf(entry, word))) {
    throw new TypeError(`this ${seam} needs a function to ${asks.join(" or ")} with`);
  }
  set_dispatcher({ ask });
  const kept = { key: newKey(), entry };
  live.set(kept.key, new WeakRef(kept));
  collected.register(kept, kept.key);
  return kept;
}

function methodOf(entry: Entry, word: string): ((context: object) => unknown) | undefined {
  const method = Reflect.get(entry, word);
  return typeof method === "function" ? method.bind(entry) : undefined;
}

/** Gives the answer as JSON. The module takes a thrown string as the reason for `seam_failed`. */
function ask(key: number, word: string, send: (word: string, values: string) => string) {
  const entry = live.get(key)?.deref()?.entry;
  if (!entry) throw "its code has been collected";
  const method = methodOf(entry, word);
  if (!method) return undefined;
  const own = ++depth;
  let isOver = false;
  const request: Request = (name, values = {}) => {
    if (isOver || depth !== own) throw new Error("a seam's argument works only while it runs");
    return callJson(() => send(name, encode(values)));
  };
  try {
    const answer = method(contextOf(word, request));
    if (answer instanceof Promise) throw new TypeError("a seam cannot be async");
    return answer === undefined ? undefined : encode(answer);
  } catch (thrown) {
    throw String(thrown);
  } finally {
    isOver = true;
    depth--;
  }
}

function contextOf(word: string, request: Request): object {
  const context = { ...request<object>("question"), vars: () => request("vars") };
  switch (word) {
    case "way":
    case "reaches":
      return { ...context, ...tripMethods(request) };
    case "judge":
      return { ...context, ...commandMethods(request) };
    case "apply":
    case "before":
    case "after":
    case "holds":
      return { ...context, ...effectMethods(request, Reflect.get(context, "target")) };
    default:
      return context;
  }
}

function tripMethods(request: Request): Partial<TripContext> {
  return { map: () => request("map"), shortestPath: () => request("shortest_path") };
}

function commandMethods(request: Request): Partial<CommandContext> {
  return { query: (query) => request("query", query) };
}

function effectMethods(request: Request, target: number | null): Partial<EffectContext> {
  const pay = (verb: string) => (currency: string, amount: number, actor?: number) => {
    request("execute", { do: verb, actor: actor ?? target, currency, amount });
  };
  return {
    actor: (actor) => request("actor", { actor }),
    container: (container) => request("container", { container }),
    heal: (amount, actor) => request("heal", { amount, actor }),
    damage: (amount, actor) => request("damage", { amount, actor }),
    give: (items, actor) => request("give", { items, actor }),
    take: (items, actor) => request("take", { items, actor }),
    credit: pay("credit"),
    debit: pay("debit"),
    execute: (command) => request("execute", command),
    setVar: (key, value, of) => request("set_var", { key, value, of }),
    run: (effect) => request("run", { effect }),
    cue: (kind, name) => request("cue", { kind, name }),
    roll: (bound) => request("roll", { bound }),
  };
}
