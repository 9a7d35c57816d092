import type { Landed } from "ballworld";
import { useEffect, useState } from "preact/hooks";
import { formatNumber } from "../ui/i18n";
import { shownName } from "../ui/names";
import type { News } from "./use-news";

const REFRESH_MS = 400;

const signature = (landings: Landed[]) => landings.map(({ seq, name }) => `${seq} ${name}`).join();

/** A crowd lands hundreds a second, so the list is redrawn at a pace that can be read. */
export function Landings({ news, rows }: { news: News; rows: number }) {
  const [shown, setShown] = useState<Landed[]>([]);
  useEffect(() => {
    const timer = setInterval(() => {
      const next = news().slice(0, rows);
      setShown((old) => (signature(old) === signature(next) ? old : next));
    }, REFRESH_MS);
    return () => clearInterval(timer);
  }, [news, rows]);

  return (
    <ul class="landings">
      {shown.map(({ seq, name, label, points }) => (
        <li key={seq}>
          <bdi class="truncate">{shownName(name)}</bdi>
          {label && <bdi class="badge badge-gold truncate">{label}</bdi>}
          <strong class="number">{`${points > 0 ? "+" : ""}${formatNumber(points)}`}</strong>
        </li>
      ))}
    </ul>
  );
}
