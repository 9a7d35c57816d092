import { Icon, type IconName } from "./icon";

interface TabsProps<Key> {
  label: string;
  tabs: { key: Key; label: string; icon?: IconName }[];
  selected: Key;
  onSelect: (key: Key) => void;
}

/** A row of tabs. The arrow keys, Home and End move between them. */
export function Tabs<Key extends string | number>(props: TabsProps<Key>) {
  const { label, tabs, selected, onSelect } = props;
  const move = (event: KeyboardEvent, from: number) => {
    const to = { ArrowLeft: from - 1, ArrowRight: from + 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    const index = (to + tabs.length) % tabs.length;
    onSelect(tabs[index].key);
    (event.target as HTMLElement).parentElement?.querySelectorAll("button")[index].focus();
  };
  return (
    <div class="tabs" role="tablist" aria-label={label}>
      {tabs.map((tab, index) => (
        <button
          key={tab.key}
          type="button"
          role="tab"
          aria-selected={tab.key === selected}
          tabIndex={tab.key === selected ? 0 : -1}
          onClick={() => onSelect(tab.key)}
          onKeyDown={(event) => move(event, index)}
        >
          {tab.icon && <Icon name={tab.icon} />}
          {tab.label}
        </button>
      ))}
    </div>
  );
}
