interface Props<T> {
  label: string;
  tabs: readonly T[];
  chosen: T;
  onChoose: (tab: T) => void;
}

/** One tab stop, with the arrow keys to move between tabs. */
export function Tabs<T extends string>({ label, tabs, chosen, onChoose }: Props<T>) {
  function onKeyDown(event: KeyboardEvent) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by) return;
    const index = (tabs.indexOf(chosen) + by + tabs.length) % tabs.length;
    onChoose(tabs[index]!);
    (event.currentTarget as HTMLElement).querySelectorAll("button")[index]?.focus();
  }
  return (
    <div class="tabs" role="tablist" aria-label={label} onKeyDown={onKeyDown}>
      {tabs.map((tab) => (
        <button
          key={tab}
          role="tab"
          aria-selected={tab === chosen}
          tabIndex={tab === chosen ? 0 : -1}
          onClick={() => onChoose(tab)}
        >
          {tab}
        </button>
      ))}
    </div>
  );
}
