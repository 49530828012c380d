import { Graph, layout } from "@dagrejs/dagre";
import type { Item, Plan, PlanFlow } from "haulcraft";

import { figure, number } from "../format";

/** These are as in the style sheet. */
const [FONT, CAPTION_FONT] = ["600 13px system-ui, sans-serif", "11.5px system-ui, sans-serif"];
const [LINE_HEIGHT, PADDING, LEAST_WIDTH] = [18, 10, 96];

/** Laying out more would hold up the page, and nobody could read it. */
export const MOST_DRAWN_STEPS = 300;

interface Product {
  item: string;
  title: string;
  count: number;
}

export interface Node {
  key: string;
  kind: "missing" | "stock" | "step" | "goal";
  /** What it gives, with what the plan wants of it first. */
  products: Product[];
  /** The item that a click on it selects. */
  item: string | undefined;
  /** A line each: the recipe, and the station. */
  captions: string[];
  /** Its middle. */
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Edge {
  flow: Pick<PlanFlow, "item" | "count" | "tool">;
  from: string;
  to: string;
  points: { x: number; y: number }[];
}

export interface Drawing {
  nodes: Node[];
  edges: Edge[];
  width: number;
  height: number;
}

export const UNPLACED = { x: 0, y: 0, width: 0, height: 0 };
const SOURCES = { missing: "gather", stock: "in stock", goal: "goal" };

/** A node for each step, source and goal, and an edge for each flow. */
function connect(plan: Plan, items: ReadonlyMap<string, Item>): [Map<string, Node>, Edge[]] {
  const nodes = new Map<string, Node>();
  const product = (item: string, count: number) => ({
    item,
    title: items.get(item)?.title ?? item,
    count,
  });
  plan.steps.forEach(({ outputs, recipe, times, station }, step) => {
    const wanted = plan.flows.find(({ from }) => typeof from === "object" && from.step === step);
    const products = Object.entries(outputs)
      .map(([item, count]) => product(item, count))
      .toSorted((a, b) => Number(b.item === wanted?.item) - Number(a.item === wanted?.item));
    const [key, captions] = [`step ${step}`, [`${number(times)}× ${recipe}`, station ?? "by hand"]];
    nodes.set(key, { key, kind: "step", products, item: products[0]?.item, captions, ...UNPLACED });
  });
  function tally(kind: keyof typeof SOURCES, { item, count }: PlanFlow): string {
    const key = `${kind} ${item}`;
    const products = [product(item, count + (nodes.get(key)?.products[0]?.count ?? 0))];
    nodes.set(key, { key, kind, products, item, captions: [SOURCES[kind]], ...UNPLACED });
    return key;
  }
  const edges = plan.flows.flatMap((flow) => {
    const from = typeof flow.from === "object" ? `step ${flow.from.step}` : tally(flow.from, flow);
    // A step that makes all of the goal stands for it, which saves a column.
    const source = nodes.get(from)!;
    const isAll = flow.to === null && flow.count === plan.goals[flow.item];
    if (isAll && from === `step ${plan.steps.length - 1}` && source.item === flow.item) {
      source.kind = "goal";
      return [];
    }
    return {
      flow,
      from,
      to: flow.to === null ? tally("goal", flow) : `step ${flow.to}`,
      points: [],
    };
  });
  return [nodes, edges];
}

/** Room for all that a node says. */
function sizeOf({ products, captions }: Node, ruler: CanvasRenderingContext2D) {
  function widest(font: string, lines: string[]): number {
    ruler.font = font;
    return Math.max(0, ...lines.map((line) => ruler.measureText(line).width));
  }
  const lines = products.map(({ count, title }) => `${figure(count)} ${title}`);
  const text = Math.max(widest(FONT, lines), widest(CAPTION_FONT, captions));
  return {
    width: Math.max(LEAST_WIDTH, Math.ceil(text) + 2 * PADDING),
    height: (lines.length + captions.length) * LINE_HEIGHT + PADDING,
  };
}

export function layOut(plan: Plan, items: ReadonlyMap<string, Item>): Drawing {
  const [nodes, edges] = connect(plan, items);
  return arrange([...nodes.values()], edges);
}

/** Raw items on top, and the goal at the bottom. */
export function arrange(nodes: Node[], edges: Edge[]): Drawing {
  const ruler = document.createElement("canvas").getContext("2d")!;
  const graph = new Graph({ multigraph: true });
  graph.setGraph({ nodesep: 14, ranksep: 36, edgesep: 10, marginx: 16, marginy: 16 });
  for (const node of nodes) graph.setNode(node.key, sizeOf(node, ruler));
  edges.forEach(({ from, to }, index) => graph.setEdge(from, to, {}, String(index)));
  layout(graph);
  edges.forEach(
    (edge, index) => (edge.points = graph.edge(edge.from, edge.to, String(index)).points),
  );
  const placed = nodes.map((node) => {
    const { x, y, width, height } = graph.node(node.key);
    return { ...node, x, y, width, height };
  });
  const { width = 0, height = 0 } = graph.graph();
  return { nodes: placed, edges, width, height };
}
