import type { Samples, Stock } from "haulcraft";
import { useState } from "preact/hooks";

import { number, sentence } from "../format";
import { itemColour } from "../palette";
import { type Flow, WINDOWS } from "../play/meter";
import { revision, runToEnd } from "../play/player";
import type { Game } from "../project/checking";
import { type Line, Lines } from "./lines";
import { Use } from "./usage";

const MOST_ITEMS = 40;

export function Charts({ game }: { game: Game }) {
  void revision.value;
  const [flow, setFlow] = useState<Flow>("made");
  const [window, setWindow] = useState<(typeof WINDOWS)[number]>(WINDOWS[0]);
  const samples = game.timeline.samples();
  const { seconds, items } = samples;
  if (seconds.length < 2) {
    return (
      <div class="empty">
        <p>Stock, throughput and bench use are drawn as time passes.</p>
        <button class="call" onClick={runToEnd}>
          Run to the end
        </button>
      </div>
    );
  }
  // With many items, those that move the most are worth the room.
  const busiest = items.toSorted((a, b) => b.made + b.used - a.made - a.used).slice(0, MOST_ITEMS);
  const charted = items.length > 8 ? busiest : items;
  function line({ name }: Stock, values: number[]): Line {
    const item = game.items.get(name);
    return { key: name, title: item?.title ?? name, colour: itemColour(item?.index ?? -1), values };
  }
  const { meter } = game.timeline;
  const flows = charted
    .filter(({ name }) => meter.sinceStart(name, flow, -1).total > 0)
    .map((stock) => ({
      ...line(stock, meter.rates(stock.name, flow, window)),
      note(point: number) {
        const { total, average } = meter.sinceStart(stock.name, flow, point);
        return `average ${number(average)}, total ${number(total)}`;
      },
    }));
  return (
    <div class="charts" tabIndex={0}>
      <Verdict samples={samples} />
      <Lines
        title="Stock"
        seconds={seconds}
        lines={charted.map((stock) => line(stock, stock.total))}
      >
        <span class="muted">
          {charted.length < items.length
            ? `the ${MOST_ITEMS} items that move most`
            : "in the whole world"}
          , with what jobs hold
        </span>
      </Lines>
      <Lines title="Throughput" seconds={meter.seconds} lines={flows}>
        <select
          aria-label="Window"
          value={window}
          onChange={(event) => setWindow(WINDOWS[event.currentTarget.selectedIndex]!)}
        >
          {WINDOWS.map((span) => (
            <option key={span} value={span}>{`a minute, over ${span} s`}</option>
          ))}
        </select>
        <div class="segments" role="group" aria-label="Flow">
          {(["made", "used"] as const).map((name) => (
            <button key={name} aria-pressed={flow === name} onClick={() => setFlow(name)}>
              {sentence(name)}
            </button>
          ))}
        </div>
      </Lines>
      <Use samples={samples} />
    </div>
  );
}

function Verdict({ samples: { bottleneck } }: { samples: Samples }) {
  if (!bottleneck) {
    return (
      <p class="why wide plain">
        <b>No bottleneck</b> Nothing has been busy or held up for long enough to set the pace.
      </p>
    );
  }
  return (
    <p class="why wide warning">
      <b>{`Bottleneck: ${bottleneck.name}`}</b> {bottleneck.message}
    </p>
  );
}
