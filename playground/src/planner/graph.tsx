import type { Plan } from "haulcraft";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { number } from "../format";
import { IconButton } from "../icons";
import type { Game } from "../project/checking";
import { type Drawing, type Edge, type Node, NODE_HEIGHT, NODE_WIDTH } from "./layout";

/** Smaller than this cannot be read, so a larger graph scrolls. */
const LEAST_FITTED_SCALE = 0.7;

interface Props {
  game: Game;
  plan: Plan;
  drawing: Drawing;
  /** An item. */
  selected: string | undefined;
  onSelect: (item: string) => void;
}

const px = (length: number) => `${length}px`;

function curve({ points, from, to }: Edge, nodes: Node[]): string {
  const [source, sink] = [from, to].map((key) => nodes.find((node) => node.key === key)!);
  const port = (node: Node, towards: number) =>
    node.x + Math.max(-50, Math.min(50, (towards - node.x) / 4));
  const bends = points.slice(1, -1);
  let last = { x: port(source!, bends[0]?.x ?? sink!.x), y: source!.y + NODE_HEIGHT / 2 };
  const end = { x: port(sink!, bends.at(-1)?.x ?? source!.x), y: sink!.y - NODE_HEIGHT / 2 - 4 };
  let path = `M${last.x} ${last.y}`;
  // Every other bend lies beside the nodes that the edge passes; those between are not needed.
  const beside = bends.filter((_, index) => index % 2 === 1);
  for (const [index, next] of [...beside, end].entries()) {
    const half = index < beside.length ? NODE_HEIGHT / 2 : 0;
    const middle = (last.y + next.y - half) / 2;
    path += `C${last.x} ${middle} ${next.x} ${middle} ${next.x} ${next.y - half}`;
    if (half > 0) path += `v${2 * half}`;
    last = { x: next.x, y: next.y + half };
  }
  return path;
}

function caption({ kind, step }: Node, plan: Plan): string {
  const craft = step === undefined ? undefined : plan.steps[step];
  if (craft) return `${number(craft.times)}× ${craft.station ?? "by hand"}`;
  return kind === "missing" ? "gather" : kind === "stock" ? "in stock" : "goal";
}

export function PlanGraph({ game, plan, drawing, selected, onSelect }: Props) {
  const { nodes, edges, width, height } = drawing;
  const frame = useRef<HTMLDivElement>(null);
  const [scale, setScale] = useState(1);
  const fitted = () =>
    Math.min(1, frame.current!.clientWidth / width, frame.current!.clientHeight / height);
  useLayoutEffect(() => {
    const { clientWidth, clientHeight } = frame.current!;
    setScale(Math.max(LEAST_FITTED_SCALE, Math.min(1, clientWidth / width, clientHeight / height)));
  }, [width, height]);
  return (
    <div class="picture">
      <div class="graph" ref={frame} role="group" aria-label="Plan">
        <div style={{ width: px(width), height: px(height), zoom: scale }}>
          <svg width={width} height={height} aria-hidden="true">
            <marker
              id="arrow"
              viewBox="0 0 8 8"
              refX="4"
              refY="4"
              markerWidth="5"
              markerHeight="5"
              orient="90"
            >
              <path d="M0 0l8 4-8 4z" />
            </marker>
            {edges.map((edge, index) => (
              <path
                key={index}
                d={curve(edge, nodes)}
                class={`edge${edge.flow.tool ? " tool" : ""}${edge.flow.item === selected ? " lit" : ""}`}
              >
                <title>{`${number(edge.flow.count)} ${edge.flow.item}`}</title>
              </path>
            ))}
          </svg>
          {nodes
            .toSorted((a, b) => a.y - b.y || a.x - b.x)
            .map((node) => (
              <button
                key={node.key}
                class={`node ${node.kind}`}
                aria-pressed={node.item === selected}
                title={node.item}
                style={{
                  left: px(node.x - NODE_WIDTH / 2),
                  top: px(node.y - NODE_HEIGHT / 2),
                  width: px(NODE_WIDTH),
                  height: px(NODE_HEIGHT),
                }}
                onClick={() => onSelect(node.item)}
              >
                <span>
                  <b>{number(node.count)}</b> {game.items.get(node.item)?.title ?? node.item}
                </span>{" "}
                <small>{caption(node, plan)}</small>
              </button>
            ))}
        </div>
      </div>
      <div class="corner">
        <IconButton
          icon="minus"
          label="Zoom out"
          onClick={() => setScale(Math.max(scale / 1.25, 0.05))}
        />
        <IconButton
          icon="plus"
          label="Zoom in"
          onClick={() => setScale(Math.min(scale * 1.25, 2))}
        />
        <IconButton icon="fit" label="Show everything" onClick={() => setScale(fitted())} />
      </div>
    </div>
  );
}
