import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";

import { figure } from "../format";
import { Zoom } from "../zoom";
import type { Drawing, Edge, Node } from "./layout";
import { Viewport } from "./viewport";

/** Half the height of the straight part of an edge, where it passes a row of boxes. */
const PASSING = 32;

interface Props {
  label: string;
  drawing: Drawing;
  /** An item. */
  selected: string | undefined;
  onSelect: (item: string) => void;
}

const px = (length: number) => `${length}px`;

function curve({ points, from, to }: Edge, nodes: Node[]): string {
  const [source, sink] = [from, to].map((key) => nodes.find((node) => node.key === key)!);
  const port = (node: Node, towards: number) =>
    node.x + Math.max(-node.width / 3, Math.min(node.width / 3, (towards - node.x) / 4));
  const bends = points.slice(1, -1);
  // The edge that closes a loop runs upwards.
  const down = Math.sign(sink!.y - source!.y) || 1;
  let last = {
    x: port(source!, bends[0]?.x ?? sink!.x),
    y: source!.y + (down * source!.height) / 2,
  };
  const end = {
    x: port(sink!, bends.at(-1)?.x ?? source!.x),
    y: sink!.y - down * (sink!.height / 2 + 4),
  };
  let path = `M${last.x} ${last.y}`;
  // Every other bend lies beside the nodes that the edge passes; those between are not needed.
  const beside = bends.filter((_, index) => index % 2 === 1);
  for (const [index, next] of [...beside, end].entries()) {
    const half = index < beside.length ? down * PASSING : 0;
    const middle = (last.y + next.y - half) / 2;
    path += `C${last.x} ${middle} ${next.x} ${middle} ${next.x} ${next.y - half}`;
    if (half !== 0) path += `v${2 * half}`;
    last = { x: next.x, y: next.y + half };
  }
  return path;
}

function Box({
  node,
  isSelected,
  onSelect,
  onFocus,
}: {
  node: Node;
  isSelected: boolean;
  onSelect: Props["onSelect"];
  onFocus: () => void;
}) {
  const { kind, item, products, captions, x, y, width, height } = node;
  return (
    <button
      class={`node ${kind}`}
      aria-pressed={isSelected}
      title={item}
      style={{
        left: px(x - width / 2),
        top: px(y - height / 2),
        width: px(width),
        height: px(height),
      }}
      onClick={() => item !== undefined && onSelect(item)}
      onFocus={(event) => event.currentTarget.matches(":focus-visible") && onFocus()}
    >
      {products.map(({ item: name, title, count }) => (
        <span key={name}>
          <b>{figure(count)}</b> {title}
        </span>
      ))}
      {captions.map((caption, line) => (
        <small key={line}>{caption}</small>
      ))}
    </button>
  );
}

/** Moves by itself, so that a drag does not draw the boxes again. */
function Moving({ viewport, children }: { viewport: Viewport; children: ComponentChildren }) {
  return <div style={{ transform: viewport.transform.value }}>{children}</div>;
}

export function PlanGraph({ label, drawing, selected, onSelect }: Props) {
  const { nodes, edges, width, height } = drawing;
  const frame = useRef<HTMLDivElement>(null);
  const viewport = useMemo(() => new Viewport(), []);
  useLayoutEffect(() => {
    const [element, stop] = [frame.current!, new AbortController()];
    const observer = new ResizeObserver(() => viewport.show(drawing, element));
    viewport.show(drawing, element);
    observer.observe(element);
    viewport.followPointer(element, stop.signal);
    return () => {
      observer.disconnect();
      stop.abort();
    };
  }, [viewport, drawing]);
  const giving = nodes.filter(({ products }) => products.some(({ item }) => item === selected));
  const lit = new Set(giving.map(({ key }) => key));
  const isLit = ({ from, to }: Edge) => lit.has(from) || lit.has(to);
  return (
    <div class="picture">
      <div
        class="graph"
        ref={frame}
        role="group"
        aria-label={label}
        tabIndex={0}
        onKeyDown={(event) => viewport.onKey(event)}
      >
        <Moving viewport={viewport}>
          <svg width={width} height={height} aria-hidden="true">
            <marker
              id="arrow"
              viewBox="0 0 8 8"
              refX="4"
              refY="4"
              markerWidth="5"
              markerHeight="5"
              orient="auto"
            >
              <path d="M0 0l8 4-8 4z" />
            </marker>
            {edges.map((edge, index) => (
              <path
                key={index}
                d={curve(edge, nodes)}
                class={`edge${edge.flow.tool ? " tool" : ""}${isLit(edge) ? " lit" : ""}`}
              >
                <title>{`${figure(edge.flow.count)} ${edge.flow.item}`}</title>
              </path>
            ))}
          </svg>
          {nodes
            .toSorted((a, b) => a.y - b.y || a.x - b.x)
            .map((node) => (
              <Box
                key={node.key}
                node={node}
                isSelected={lit.has(node.key)}
                onSelect={onSelect}
                onFocus={() => viewport.reveal([node.x, node.y])}
              />
            ))}
        </Moving>
      </div>
      <Zoom of={viewport} />
    </div>
  );
}
