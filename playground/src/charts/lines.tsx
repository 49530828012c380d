import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import Plot from "uplot";

import { clockTime, number } from "../format";
import { INK } from "../palette";

const HEIGHT = 200;
const SHOWN_AT_FIRST = 8;
const SECONDS_BETWEEN_MARKS = [
  1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 14_400, 21_600, 86_400,
];
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

export interface Line {
  key: string;
  title: string;
  colour: string;
  values: number[];
  /** More to say of one point, in the legend. */
  note?: (point: number) => string;
}

function options(
  colours: string[],
  width: number,
  onCursor: (point: number | undefined) => void,
): Plot.Options {
  const axis = {
    stroke: INK.muted,
    font: "11px system-ui, sans-serif",
    grid: { stroke: INK.grid, width: 1 },
    ticks: { show: false },
  };
  return {
    width,
    height: HEIGHT,
    legend: { show: false },
    padding: [8, 18, 0, 0],
    cursor: { y: false, drag: { x: false } },
    scales: {
      x: { time: false },
      y: { range: (_plot, _least, most) => [0, Math.max(most ?? 0, 1) * 1.05] },
    },
    axes: [
      {
        ...axis,
        size: 24,
        space: 56,
        incrs: SECONDS_BETWEEN_MARKS,
        values: (_, marks) => marks.map((mark) => clockTime(mark)),
      },
      { ...axis, size: 42, values: (_, marks) => marks.map((mark) => COMPACT.format(mark)) },
    ],
    series: [
      {},
      ...colours.map((colour) => ({ stroke: colour, width: 1.75, points: { show: false } })),
    ],
    hooks: { setCursor: [(plot) => onCursor(plot.cursor.idx ?? undefined)] },
  };
}

interface Props {
  title: string;
  /** Beside the title. */
  children: ComponentChildren;
  seconds: number[];
  lines: Line[];
}

/** Lines over time, with a legend that reads out their values and switches each on and off. */
export function Lines({ title, children, seconds, lines }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const plot = useRef<Plot>(null);
  const [cursor, setCursor] = useState<number | undefined>(undefined);
  const [choices, setChoices] = useState<ReadonlyMap<string, boolean>>(new Map());
  const shown = lines.filter(({ key }, index) => choices.get(key) ?? index < SHOWN_AT_FIRST);
  const look = JSON.stringify(shown.map(({ colour }) => colour));
  useLayoutEffect(() => {
    const element = frame.current!;
    const made = new Plot(options(JSON.parse(look), element.clientWidth, setCursor), [], element);
    const observer = new ResizeObserver(() =>
      made.setSize({ width: element.clientWidth, height: HEIGHT }),
    );
    observer.observe(element);
    plot.current = made;
    return () => {
      observer.disconnect();
      made.destroy();
    };
  }, [look]);
  useLayoutEffect(() => plot.current?.setData([seconds, ...shown.map(({ values }) => values)]));
  return (
    <section class="card" aria-label={title}>
      <div class="heading">
        <h2>{title}</h2>
        {children}
      </div>
      <div class="plot" ref={frame} aria-hidden="true" />
      <div class={lines.some(({ note }) => note) ? "legend rows" : "legend"}>
        <span class="muted">{`At ${clockTime(seconds.at(cursor ?? -1) ?? 0)}`}</span>
        {lines.map((line) => (
          <button
            key={line.key}
            aria-pressed={shown.includes(line)}
            onClick={() => setChoices(new Map(choices).set(line.key, !shown.includes(line)))}
          >
            <i style={{ background: line.colour }} />
            {line.title} <b>{number(line.values.at(cursor ?? -1) ?? 0)}</b>
            {line.note && <small>{` ${line.note(cursor ?? -1)}`}</small>}
          </button>
        ))}
      </div>
    </section>
  );
}
