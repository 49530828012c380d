import type { Activity, Samples, Usage } from "haulcraft";

import { clockTime, number, percent } from "../format";
import { INK } from "../palette";

const MOST_BENCHES = 12;

const COLOURS: Record<Activity, string> = {
  busy: "#4fae7a",
  starved: INK.accent,
  blocked: INK.bad,
  stopped: INK.actor,
  charging: INK.busy,
  stocked: "#6b778c",
  idle: INK.bench,
};

const shareOf = (usage: Usage, wanted: Activity) =>
  usage.activities.find(({ activity }) => activity === wanted)?.share ?? 0;

/** Such as "starved of ore 40%". */
function describe({ activity, share, subject }: Usage["activities"][number]): string {
  return `${activity}${activity === "starved" && subject ? ` of ${subject}` : ""} ${percent(share)}`;
}

/** Its activities from start to end, stacked. */
function Strip({ usage, seconds }: { usage: Usage; seconds: number[] }) {
  const stacked = seconds.map(() => 0);
  const areas = usage.activities.map(({ activity, shares }) => {
    const steps = shares.map((share, point) => `V${-(stacked[point]! += share)}H${seconds[point]}`);
    return <path key={activity} d={`M0 0${steps.join("")}V0z`} fill={COLOURS[activity]} />;
  });
  const summary = `${usage.name}: ${usage.activities.map(describe).join(", ")}`;
  return (
    <svg
      role="img"
      aria-label={summary}
      viewBox={`0 -1 ${seconds.at(-1)} 1`}
      preserveAspectRatio="none"
    >
      <title>{summary}</title>
      {areas.toReversed()}
    </svg>
  );
}

export function Use({ samples: { benches, fleet, seconds, bottleneck } }: { samples: Samples }) {
  const isNamed = (usage: Usage) =>
    usage.name === bottleneck?.name && (usage === fleet) === bottleneck.fleet;
  const rank = (usage: Usage) => (isNamed(usage) ? 2 : shareOf(usage, "busy"));
  const shown =
    benches.length > MOST_BENCHES
      ? benches.toSorted((a, b) => rank(b) - rank(a)).slice(0, MOST_BENCHES)
      : benches;
  const rows = fleet ? [...shown, fleet] : shown;
  if (rows.length === 0) return null;
  const seen = new Set<string>(
    rows.flatMap(({ activities }) => activities.map(({ activity }) => activity)),
  );
  return (
    <section class="card wide" aria-label="Bench and robot use">
      <div class="heading">
        <h2>Bench and robot use</h2>
        <div class="legend">
          {Object.entries(COLOURS)
            .filter(([activity]) => seen.has(activity))
            .map(([activity, colour]) => (
              <span key={activity}>
                <i style={{ background: colour }} />
                {activity}
              </span>
            ))}
        </div>
      </div>
      <div class="strips">
        {rows.map((usage, index) => (
          <div key={index} class={isNamed(usage) ? "named" : undefined}>
            <span title={usage.name}>{usage === fleet ? "All robots" : usage.name}</span>
            <Strip usage={usage} seconds={seconds} />
            <span>{`${percent(shareOf(usage, "busy"))} busy`}</span>
          </div>
        ))}
        <div class="muted">
          <span />
          <small>
            <span>0:00</span>
            {shown.length < benches.length && (
              <span>{`The busiest ${shown.length} of ${number(benches.length)} benches`}</span>
            )}
            <span>{clockTime(seconds.at(-1) ?? 0)}</span>
          </small>
        </div>
      </div>
    </section>
  );
}
