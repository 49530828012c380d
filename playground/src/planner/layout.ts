import { Graph, layout } from "@dagrejs/dagre";
import type { Plan, PlanFlow } from "haulcraft";

export const [NODE_WIDTH, NODE_HEIGHT] = [148, 46];

export interface Node {
  key: string;
  kind: "missing" | "stock" | "step" | "goal";
  /** What it gives. */
  item: string;
  count: number;
  /** Its index among the plan's steps. */
  step?: number;
  x: number;
  y: number;
}

export interface Edge {
  flow: PlanFlow;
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

/** A node for each step, source and goal, and an edge for each flow. */
function connect(plan: Plan): [Map<string, Node>, Edge[]] {
  const nodes = new Map<string, Node>();
  plan.steps.forEach(({ outputs, recipe, times }, step) => {
    const wanted = plan.flows.find(({ from }) => typeof from === "object" && from.step === step);
    const made = Object.entries(outputs);
    const [item, count] = made.find(([name]) => name === wanted?.item) ??
      made[0] ?? [recipe, times];
    nodes.set(`step ${step}`, { key: `step ${step}`, kind: "step", item, count, step, x: 0, y: 0 });
  });
  function tally(kind: Node["kind"], { item, count }: PlanFlow): string {
    const key = `${kind} ${item}`;
    nodes.set(key, { key, kind, item, count: count + (nodes.get(key)?.count ?? 0), x: 0, y: 0 });
    return key;
  }
  const edges = plan.flows.flatMap((flow) => {
    const from = typeof flow.from === "object" ? `step ${flow.from.step}` : tally(flow.from, flow);
    // A step that makes all of the goal stands for it, which saves a column.
    const source = nodes.get(from)!;
    if (flow.to === null && source.step === plan.steps.length - 1 && source.item === flow.item) {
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

/** Raw items on top, and the goal at the bottom. */
export function layOut(plan: Plan): Drawing {
  const [nodes, edges] = connect(plan);
  const graph = new Graph({ multigraph: true });
  graph.setGraph({ nodesep: 16, ranksep: 44, edgesep: 14, marginx: 16, marginy: 16 });
  for (const key of nodes.keys()) graph.setNode(key, { width: NODE_WIDTH, height: NODE_HEIGHT });
  edges.forEach(({ from, to }, index) => graph.setEdge(from, to, {}, String(index)));
  layout(graph);
  for (const node of nodes.values())
    [node.x, node.y] = [graph.node(node.key).x, graph.node(node.key).y];
  edges.forEach(
    (edge, index) => (edge.points = graph.edge(edge.from, edge.to, String(index)).points),
  );
  const { width = 0, height = 0 } = graph.graph();
  return { nodes: [...nodes.values()], edges, width, height };
}
