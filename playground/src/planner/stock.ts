import type { Item } from "haulcraft";

import { plain } from "../format";

/** Amounts with commas between, as the page writes them too: `1,000 Iron plate, 3× stick`. */
export function amountsIn(text: string, items: ReadonlyMap<string, Item>): string[] {
  const counts = /(?<=^|,)\s*\d{1,3}(,\d{3})+(?!\d)/g;
  const amounts = text.replaceAll(counts, (count) => count.replaceAll(",", "")).split(",");
  const all = [...items.values()];
  function nameOf(written: string): string | undefined {
    const wanted = plain(written);
    const item =
      items.get(written.toLowerCase()) ??
      all.find(({ name }) => plain(name) === wanted) ??
      all.find(({ title }) => plain(title) === wanted);
    return item?.name;
  }
  return amounts
    .map((amount) => amount.trim())
    .filter(Boolean)
    .map((amount) => {
      const [, count, written = ""] = /^(\d+)\s*[x×]?\s+(.*)$/.exec(amount) ?? [];
      const name = nameOf(written);
      return name === undefined ? (nameOf(amount) ?? amount) : `${count} ${name}`;
    });
}
