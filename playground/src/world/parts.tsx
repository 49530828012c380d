// The pieces that the inspector's pages are made of.

import type { Counts, ObjectId, Job, Stack } from "haulcraft";

import { figure, sentence } from "../format";
import { itemColour } from "../palette";
import type { Game } from "../project/checking";
import type { Reason } from "./reasons";

export function Why({ reason }: { reason: Reason }) {
  return (
    <p class={`why ${reason.tone}`}>
      <b>{sentence(reason.state)}</b> {reason.why}
    </p>
  );
}

/** Leaves out the facts that have no value. */
export function Facts({ facts }: { facts: Record<string, string | null | false> }) {
  const known = Object.entries(facts).filter(([, value]) => value);
  return (
    <dl>
      {known.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Amounts({ game, counts }: { game: Game; counts: Record<string, number> }) {
  return (
    <ul>
      {Object.entries(counts).map(([name, count]) => {
        const item = game.items.get(name);
        return (
          <li key={name} class="line" title={name}>
            <i style={{ background: itemColour(item?.index ?? -1) }} />
            <span>{item?.title ?? name}</span> <b>{figure(count)}</b>
          </li>
        );
      })}
    </ul>
  );
}

/** Amounts under headings, leaving out the lists that are empty. */
export function Lists({ game, lists }: { game: Game; lists: Record<string, Counts> }) {
  return Object.entries(lists)
    .filter(([, counts]) => Object.keys(counts).length > 0)
    .map(([title, counts]) => (
      <section key={title} aria-label={title}>
        <h3>{title}</h3>
        <Amounts game={game} counts={counts} />
      </section>
    ));
}

export function Contents({ game, id, title }: { game: Game; id: ObjectId | null; title: string }) {
  if (id === null) return null;
  const { holds, stacks, slots } = game.timeline.economy.query({ get: "container", container: id });
  return (
    <section aria-label={title}>
      <h3>
        {title} <span>{`${stacks.length} of ${slots} slots`}</span>
      </h3>
      {stacks.length > 0 ? <Amounts game={game} counts={holds} /> : <p class="muted more">Empty</p>}
    </section>
  );
}

/** How many there are of each item in some stacks. */
function tally(stacks: readonly Stack[]): Record<string, number> {
  const counts = new Map<string, number>();
  for (const { item, count } of stacks) counts.set(item, count + (counts.get(item) ?? 0));
  return Object.fromEntries(counts);
}

export function Jobs({ game, jobs }: { game: Game; jobs: readonly Job[] }) {
  if (jobs.length === 0) return null;
  const escrow = jobs.flatMap((job) => job.escrow);
  return (
    <>
      <section>
        <h3>
          Jobs <span>{jobs.length}</span>
        </h3>
        {jobs.slice(0, 20).map((job) => (
          <div key={job.id} class="job">
            <p class="line">
              <span>{job.plan ? job.name : job.recipe}</span>{" "}
              <small>{`${job.state}, ${job.done} of ${job.count}`}</small>
            </p>
            <progress value={job.progress} aria-label={job.recipe} />
          </div>
        ))}
      </section>
      {escrow.length > 0 && (
        <section aria-label="Held by jobs">
          <h3>Held by jobs</h3>
          <Amounts game={game} counts={tally(escrow)} />
        </section>
      )}
    </>
  );
}
