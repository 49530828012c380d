// A bench's stock orders, and who works at it.

import type { Bench, Economy, StockOrder } from "haulcraft";

import { number } from "../format";
import { Facts } from "./parts";
import { hasArrived } from "./reasons";

/** Who stands at a staffed bench, or is walking to it. */
export function workerAt(economy: Economy, bench: Bench): string {
  const worker = economy.query({ get: "robots" }).find(({ workplace }) => workplace === bench.id);
  if (!worker) return "none";
  return hasArrived(worker) ? worker.name : `${worker.name}, on the way`;
}

function aimOf({ count, times }: StockOrder): string {
  const aims = [];
  if (count !== null) aims.push(`keep ${number(count)}`);
  if (typeof times === "number") aims.push(`${number(times)} to go`);
  return aims.join(", ") || "repeat";
}

export function Bills({ bench }: { bench: Bench }) {
  if (bench.orders.length === 0) return null;
  const stock = new Map(Object.entries(bench.stock));
  return (
    <section aria-label="Bills">
      <h3>
        Bills <span>{bench.orders.length}</span>
      </h3>
      {bench.orders.map((order) => {
        const { recipe, count, within, resume_at, priority, only } = order;
        const state = bench.met.includes(recipe) ? ", met" : "";
        const facts = {
          Stock: count !== null && number(stock.get(recipe) ?? 0) + state,
          Within: typeof within === "number" && number(within),
          "Resumes at": typeof resume_at === "number" && number(resume_at),
          Priority: priority ? number(priority) : null,
          Only: only?.join(", ") ?? null,
        };
        return (
          <div key={recipe} class="entry">
            <p class="line">
              <span>{recipe}</span> <small>{aimOf(order)}</small>
            </p>
            <Facts facts={facts} />
          </div>
        );
      })}
    </section>
  );
}
