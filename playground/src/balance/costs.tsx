import { useCallback, useState } from "preact/hooks";

import { counted, figure, number, plain, sentence } from "../format";
import { wishesFor } from "../planner/wishes";
import type { Game } from "../project/checking";
import { compareCosts, type Comparison, differ, FIGURES, rawOf, type Row } from "./changes";
import { useSolved } from "./solving";

const MOST_ROWS = 200;
const EXACT = new Intl.NumberFormat("en", { maximumSignificantDigits: 8 });

type Column = "item" | (typeof FIGURES)[number] | "raw";

interface Order {
  by: Column;
  direction: "ascending" | "descending";
}

function sortKey({ now }: Row, by: Exclude<Column, "item">): number | undefined {
  return by === "raw" ? Object.values(now.raw).reduce((sum, count) => sum + count, 0) : now[by];
}

/** Rows without the figure come last in either direction. */
function sorted(rows: readonly Row[], { by, direction }: Order): Row[] {
  const sign = direction === "ascending" ? 1 : -1;
  const byTitle = rows.toSorted((a, b) => a.title.localeCompare(b.title, "en"));
  if (by === "item") return sign > 0 ? byTitle : byTitle.toReversed();
  return byTitle.toSorted((a, b) => {
    const [x, y] = [sortKey(a, by), sortKey(b, by)];
    if (x === undefined || y === undefined)
      return Number(x === undefined) - Number(y === undefined);
    return sign * (x - y);
  });
}

function news({ rows, isEdited, removed }: Comparison): string {
  if (!isEdited) return "What an edit changes will be marked.";
  const count = (mark: Row["mark"]) => rows.filter((row) => row.mark === mark).length;
  const counts = { changed: count("changed"), added: count("new"), removed: removed.length };
  const parts = Object.entries(counts)
    .filter(([, items]) => items > 0)
    .map(([verb, items]) => `${verb} ${counted(items, "item")}`);
  return `The last edit ${parts.join(", ") || "changed no cost"}.`;
}

export function CostsView({ game }: { game: Game }) {
  const choices = wishesFor(game).choicesIn(game);
  const question = JSON.stringify(choices);
  const ask = useCallback(
    (stop: AbortSignal) => compareCosts(game, JSON.parse(question), stop),
    [game, question],
  );
  const { answer, error, isWaiting } = useSolved(ask);
  const [filter, setFilter] = useState("");
  const [showsAll, setShowsAll] = useState(true);
  const isShown = ({ item, title, mark }: Row) =>
    (showsAll || mark !== undefined) && plain(`${item} ${title}`).includes(plain(filter));
  const chosen = choices.raw.length + choices.prefer.length + choices.bench.length;
  return (
    <div class="split" aria-busy={isWaiting}>
      <div class="board">
        <div class="toolbar">
          <input
            aria-label="Filter items"
            placeholder="Filter items"
            spellcheck={false}
            onInput={(event) => setFilter(event.currentTarget.value)}
          />
          <div class="segments" role="group" aria-label="Rows">
            {[true, false].map((isAll) => (
              <button
                key={isAll}
                aria-pressed={showsAll === isAll}
                onClick={() => setShowsAll(isAll)}
              >
                {isAll ? "All" : "Changed"}
              </button>
            ))}
          </div>
          <span class="hint" role="status">
            {answer && (isWaiting ? "Working…" : news(answer))}
          </span>
        </div>
        {error !== undefined && (
          <p class="why error banner" role="alert">
            {sentence(error)}
            {answer && "\nShowing the last costs that worked."}
          </p>
        )}
        {!answer && isWaiting && <p class="empty">Working out the costs…</p>}
        {answer && <CostTable game={game} all={answer.rows} rows={answer.rows.filter(isShown)} />}
        <p class="muted footnote">
          For one of each item in steady production
          {chosen > 0 && `, with the ${counted(chosen, "choice")} listed in Rates`}. Seconds are
          those of all the benches on its way.
        </p>
      </div>
    </div>
  );
}

/** A number, after what it was if that differs. */
function Figure({ now, before }: { now: number | undefined; before: number | undefined }) {
  const [text, old] = [now, before].map((it) => (it === undefined ? "" : figure(it)));
  if (!differ(now, before)) return <>{text}</>;
  const looksSame = text === old;
  return (
    <mark>
      <del>{looksSame ? EXACT.format(before!) : old}</del>{" "}
      <ins>{looksSame ? EXACT.format(now!) : text || "none"}</ins>
    </mark>
  );
}

function CostTable({ game, all, rows }: { game: Game; all: Row[]; rows: Row[] }) {
  const [order, setOrder] = useState<Order>({ by: "item", direction: "ascending" });
  // Many games have no levels or prices.
  const figures = FIGURES.filter(
    (key) => key === "seconds" || all.some(({ now, before }) => now[key] || before[key]),
  );
  function heading(by: Column) {
    const isSorted = by === order.by;
    const rises = isSorted ? order.direction === "descending" : by === "item";
    return (
      <th
        key={by}
        class={by === "item" || by === "raw" ? undefined : "numeric"}
        aria-sort={isSorted ? order.direction : undefined}
      >
        <button onClick={() => setOrder({ by, direction: rises ? "ascending" : "descending" })}>
          {by === "raw" ? "Raw items" : sentence(by)}
        </button>
      </th>
    );
  }
  return (
    <div class="table" tabIndex={0}>
      <table aria-label="Costs">
        <thead>
          <tr>{(["item", ...figures, "raw"] as const).map(heading)}</tr>
        </thead>
        <tbody>
          {sorted(rows, order)
            .slice(0, MOST_ROWS)
            .map((row) => (
              <tr key={row.item} class={row.mark && "marked"}>
                <th scope="row" title={row.item}>
                  {row.title} {row.mark === "new" && <mark>new</mark>}
                </th>
                {figures.map((key) => (
                  <td key={key} class="numeric">
                    <Figure now={row.now[key]} before={row.before[key]} />
                  </td>
                ))}
                <td>
                  {rawOf(row).map(([item, now, before], index) => (
                    <span key={item}>
                      {index > 0 && ", "}
                      <Figure now={now} before={before} />
                      {`\u00a0${game.items.get(item)?.title ?? item}`}
                    </span>
                  ))}
                </td>
              </tr>
            ))}
        </tbody>
      </table>
      {rows.length === 0 && <p class="muted footnote">No item to show</p>}
      {rows.length > MOST_ROWS && (
        <p class="muted footnote">{`and ${number(rows.length - MOST_ROWS)} more: sort or filter to see them`}</p>
      )}
    </div>
  );
}
