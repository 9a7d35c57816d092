import type { Client, Landed } from "ballworld";
import { useEffect, useState } from "preact/hooks";
import { formatNumber } from "../ui/i18n";

const REFRESH_MS = 400;
const SHOWN_MS = 8000;

/** The latest scoring landings, as they happen. Those replayed after a break are not news. */
export function Landings({ client, rows }: { client: Client; rows: number }) {
  const [shown, setShown] = useState<Landed[]>([]);
  useEffect(() => {
    let latest: { landing: Landed; at: number }[] = [];
    let newsAfterSeq = client.seq ?? 0;
    const cancels = [
      client.on("welcome", ({ seq }) => {
        newsAfterSeq = seq;
        latest = [];
      }),
      client.on("landed", (landing) => {
        const scores = landing.player !== 0 && (landing.points !== 0 || landing.label !== "");
        if (landing.seq <= newsAfterSeq || !scores) return;
        latest = [{ landing, at: performance.now() }, ...latest].slice(0, rows);
      }),
    ];
    // A crowd lands hundreds a second; the list is redrawn at a pace that can be read.
    const timer = setInterval(() => {
      latest = latest.filter(({ at }) => performance.now() - at < SHOWN_MS);
      const next = latest.map(({ landing }) => landing);
      setShown((old) => (old.length === next.length && old[0] === next[0] ? old : next));
    }, REFRESH_MS);
    return () => {
      clearInterval(timer);
      for (const cancel of cancels) cancel();
    };
  }, [client, rows]);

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
