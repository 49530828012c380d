import type { Item } from "haulcraft";
import { useState } from "preact/hooks";

import { number, plain } from "../format";

const MOST_SHOWN = 10;

/** The items that have every word: an exact match first, then beginnings, then the shortest. */
function matches(items: Iterable<Item>, text: string): Item[] {
  const query = plain(text);
  const words = query.split(/\s+/);
  const rank = ({ name, title }: Item) => {
    const names = [plain(name), plain(title)];
    return names.includes(query) ? 0 : names.some((it) => it.startsWith(query)) ? 1 : 2;
  };
  return [...items]
    .filter(({ name, title }) => words.every((word) => plain(`${name} ${title}`).includes(word)))
    .toSorted((a, b) => rank(a) - rank(b) || a.name.length - b.name.length);
}

interface Props {
  items: ReadonlyMap<string, Item>;
  onChoose: (item: string) => void;
}

export function Search({ items, onChoose }: Props) {
  const [text, setText] = useState<string | undefined>(undefined);
  const [active, setActive] = useState(0);
  const found = text === undefined ? [] : matches(items.values(), text);
  const shown = found.slice(0, MOST_SHOWN);
  function type(typed: string | undefined) {
    setText(typed);
    setActive(0);
  }
  function choose(item: Item | undefined) {
    if (!item) return;
    onChoose(item.name);
    type(undefined);
  }
  function onKeyDown(event: KeyboardEvent) {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (by && shown.length > 0) setActive((active + by + shown.length) % shown.length);
    else if (by) type(text ?? "");
    else if (event.key === "Enter") choose(shown[active]);
    else if (event.key === "Escape") type(undefined);
    else return;
    event.preventDefault();
  }
  return (
    <div class="search">
      <input
        role="combobox"
        aria-label="Search for an item"
        aria-controls="matches"
        aria-expanded={text !== undefined}
        aria-activedescendant={shown.length > 0 ? `match-${active}` : undefined}
        placeholder={`Search ${number(items.size)} items`}
        value={text ?? ""}
        spellcheck={false}
        onInput={(event) => type(event.currentTarget.value)}
        onClick={() => type(text ?? "")}
        onBlur={() => type(undefined)}
        onKeyDown={onKeyDown}
      />
      {text !== undefined && (
        <ul id="matches" role="listbox" onMouseDown={(event) => event.preventDefault()}>
          {shown.map((item, index) => (
            <li
              key={item.name}
              id={`match-${index}`}
              role="option"
              class="line"
              aria-selected={index === active}
              onClick={() => choose(item)}
            >
              <span>{item.title}</span> {item.title !== item.name && <small>{item.name}</small>}
            </li>
          ))}
          {found.length === 0 && <li class="line muted">No item matches</li>}
          {found.length > MOST_SHOWN && (
            <li class="line muted">and {number(found.length - MOST_SHOWN)} more</li>
          )}
        </ul>
      )}
    </div>
  );
}
