// Rates as boxes, and the flows between them.

import type { Counts, Item } from "haulcraft";

import { figure } from "../format";
import { arrange, type Drawing, type Edge, type Node, UNPLACED } from "../planner/layout";
import type { Rates } from "./answers";

/** A box, with what it gives less what it takes. */
type Party = [node: Node, net: Map<string, number>];

/** What a recipe makes, and before the rest what is put to use. */
export function productsOf(rates: Rates, outputs: Counts): [item: string, rate: number][] {
  const isSpare = (item: string) => Number(Object.hasOwn(rates.surplus, item));
  return Object.entries(outputs).toSorted(([a], [b]) => isSpare(a) - isSpare(b));
}

function parties(rates: Rates, items: ReadonlyMap<string, Item>): Party[] {
  function box(key: string, kind: Node["kind"], flows: [string, number][], captions: string[]) {
    const products = flows.map(([item, count]) => ({
      item,
      count,
      title: items.get(item)?.title ?? item,
    }));
    return { key, kind, products, item: products[0]?.item, captions, ...UNPLACED };
  }
  const ends = (flows: Counts, kind: Node["kind"], caption: string, sign: number) =>
    Object.entries(flows).map(([item, rate]): Party => [
      box(`${kind} ${item}`, kind, [[item, rate]], [caption]),
      new Map([[item, sign * rate]]),
    ]);
  const recipes = Object.entries(rates.recipes).map(([name, rate]): Party => {
    const net = new Map(Object.entries(rate.outputs));
    for (const [item, taken] of Object.entries(rate.inputs)) {
      net.set(item, (net.get(item) ?? 0) - taken);
    }
    const benches = `${figure(rate.benches)} × ${rate.kind ?? rate.station ?? "bench"}`;
    const captions = [name, rate.benches > 0 ? benches : "takes no time"];
    return [box(`step ${name}`, "step", productsOf(rates, rate.outputs), captions), net];
  });
  return [
    ...ends(rates.raw, "missing", "raw", 1),
    ...recipes,
    ...ends(rates.goals, "goal", "goal", -1),
    ...ends(rates.surplus, "stock", "surplus", -1),
  ];
}

/** Whatever takes an item draws on all that give it, in proportion. */
export function drawRates(rates: Rates, items: ReadonlyMap<string, Item>): Drawing {
  const all = parties(rates, items);
  const edges: Edge[] = [];
  for (const [sink, needs] of all) {
    for (const [item, need] of needs) {
      if (need >= 0) continue;
      const givers = all.filter(([, net]) => (net.get(item) ?? 0) > 0);
      const given = givers.reduce((sum, [, net]) => sum + net.get(item)!, 0);
      for (const [source, net] of givers) {
        const flow = { item, count: (-need * net.get(item)!) / given, tool: false };
        edges.push({ flow, from: source.key, to: sink.key, points: [] });
      }
    }
  }
  return arrange(
    all.map(([node]) => node),
    edges,
  );
}
