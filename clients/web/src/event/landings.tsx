import type { Client, Landed } from "ballworld";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { formatNumber } from "../ui/i18n";

const REFRESH_MS = 400;
const SHOWN_MS = 8000;
const MAX_ROWS = 5;

export type News = { current: { landing: Landed; at: number }[] };

/**
 * Gathers the latest scoring landings, but not those replayed after a break. Call it beside
 * `useClient`: it must hear each `welcome`, which tells the two apart.
 */
export function useNews(client: Client): News {
  const news = useRef<News["current"]>([]);
  useLayoutEffect(() => {
    let joinedAtSeq = 0;
    const cancels = [
      client.on("welcome", ({ seq }) => {
        joinedAtSeq = seq;
        news.current = [];
      }),
      client.on("landed", (landing) => {
        const scores = landing.player !== 0 && (landing.points !== 0 || landing.label !== "");
        if (landing.seq <= joinedAtSeq || !scores) return;
        news.current = [{ landing, at: performance.now() }, ...news.current].slice(0, MAX_ROWS);
      }),
    ];
    return () => {
      for (const cancel of cancels) cancel();
    };
  }, [client]);
  return news;
}

/** A crowd lands hundreds a second, so the list is redrawn at a pace that can be read. */
export function Landings({ news, rows }: { news: News; rows: number }) {
  const [shown, setShown] = useState<Landed[]>([]);
  useEffect(() => {
    const timer = setInterval(() => {
      const fresh = news.current.filter(({ at }) => performance.now() - at < SHOWN_MS);
      const next = fresh.slice(0, rows).map(({ landing }) => landing);
      setShown((old) => (old.length === next.length && old[0] === next[0] ? old : next));
    }, REFRESH_MS);
    return () => clearInterval(timer);
  }, [news, rows]);

  return (
    <ul class="landings">
      {shown.map(({ seq, name, label, points }) => (
        <li key={seq}>
          <bdi class="truncate">{name}</bdi>
          {label && <bdi class="badge badge-gold truncate">{label}</bdi>}
          <strong class="number">{`${points > 0 ? "+" : ""}${formatNumber(points)}`}</strong>
        </li>
      ))}
    </ul>
  );
}
