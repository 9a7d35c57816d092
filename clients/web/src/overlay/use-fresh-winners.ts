import type { Client, Raffle, Winner } from "ballworld";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { revealMs } from "../event/reveal";
import { cancelAll } from "../ui/use-client";

const LINGER_MS = 8000;

/** Differs for each draw and redraw, and is empty until there is one. */
function outcome(raffle: Raffle | null): string {
  if (raffle?.phase !== "finished") return "";
  return `${raffle.id}:${raffle.winners.map(({ ball }) => ball)}`;
}

/**
 * The winners, for a while after a draw or redraw seen as it happened. Each connection starts with
 * the raffle as it stands, whose winners may be hours old.
 */
export function useFreshWinners(client: Client): Winner[] | null {
  const [winners, setWinners] = useState<Winner[] | null>(null);
  useLayoutEffect(() => {
    let known: string | undefined;
    return cancelAll(
      client.on("welcome", () => {
        known = undefined;
        setWinners(null);
      }),
      client.on("raffle", (raffle) => {
        const now = outcome(raffle);
        if (known !== undefined && now !== known) setWinners(raffle && now ? raffle.winners : null);
        known = now;
      }),
    );
  }, [client]);

  useEffect(() => {
    if (!winners) return;
    const timer = setTimeout(() => setWinners(null), revealMs(winners) + LINGER_MS);
    return () => clearTimeout(timer);
  }, [winners]);
  return winners;
}
