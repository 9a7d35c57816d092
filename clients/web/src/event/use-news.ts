import type { Client, Landed, Totals } from "ballworld";
import { useCallback, useLayoutEffect, useRef } from "preact/hooks";
import { cancelAll } from "../ui/use-client";

const SHOWN_MS = 8000;
const MAX_KEPT = 5;

/** Gives the landings worth showing now, newest first. */
export type News = () => Landed[];

/** Without what a new round or a removal has outdated, and under the names that players have now. */
function upToDate(landings: Landed[], totals: Totals | null): Landed[] {
  if (!totals) return landings;
  const cards = [...totals.leaderboard, ...totals.present, ...totals.owners];
  return landings.flatMap((landing) => {
    const card = cards.find(({ id }) => id === landing.player);
    if (totals.kicked?.includes(landing.player) || landing.round < totals.round) return [];
    return { ...landing, name: card?.name ?? landing.name };
  });
}

/**
 * Gathers the latest scoring landings, but not those replayed after a break. Call it beside
 * `useClient`: it must hear each `welcome`, which tells the two apart.
 */
export function useNews(client: Client): News {
  const heard = useRef<{ landing: Landed; at: number }[]>([]);
  useLayoutEffect(() => {
    let joinedAtSeq = 0;
    return cancelAll(
      client.on("welcome", ({ seq }) => {
        joinedAtSeq = seq;
        heard.current = [];
      }),
      client.on("landed", (landing) => {
        const scores = landing.player !== 0 && (landing.points !== 0 || landing.label !== "");
        if (landing.seq <= joinedAtSeq || !scores) return;
        heard.current = [{ landing, at: performance.now() }, ...heard.current].slice(0, MAX_KEPT);
      }),
    );
  }, [client]);

  return useCallback(() => {
    const fresh = heard.current.filter(({ at }) => performance.now() - at < SHOWN_MS);
    return upToDate(
      fresh.map(({ landing }) => landing),
      client.totals,
    );
  }, [client]);
}
