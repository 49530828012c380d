import type { Wishes } from "./wishes";

interface Props {
  wishes: Wishes;
  /** Why an item is not got by the chosen recipe, or without one by gathering it. */
  whyNot: (item: string, recipe?: string) => string | undefined;
  /** Given by a view that follows the choice of benches. */
  whyNotBench?: (kind: string) => string | undefined;
}

/** Every choice, with a way to undo it. */
export function Choices({ wishes, whyNot, whyNotBench }: Props) {
  const gathered = wishes.raw.value.map((item) => [item, undefined] as const);
  const chosen = [...gathered, ...wishes.preferred.value].map(([item, recipe]) => ({
    text: `${item}: ${recipe ?? (wishes.free.value.includes(item) ? "free" : "gathered")}`,
    why: whyNot(item, recipe),
    undo: () => wishes.obtain(item, "best"),
  }));
  if (whyNotBench) {
    for (const kind of wishes.benches.value) {
      const undo = () => wishes.useBench(undefined, [kind]);
      chosen.push({ text: `at ${kind}`, why: whyNotBench(kind), undo });
    }
  }
  if (chosen.length === 0) return null;
  function onUndo(event: Event, undo: () => void) {
    (event.currentTarget as Element).closest("aside")?.focus();
    undo();
  }
  return (
    <section class="choices" aria-label="Your choices">
      <h3>Your choices</h3>
      {chosen.map(({ text, why, undo }) => (
        <div key={text}>
          <button class="line" title="Undo this choice" onClick={(event) => onUndo(event, undo)}>
            <span>{text}</span> <small>undo</small>
          </button>
          {why && <p class="why warning">{`Not followed: ${why}.`}</p>}
        </div>
      ))}
    </section>
  );
}
