import type { Client, Raffle } from "ballworld";
import { useEffect, useState } from "preact/hooks";
import { useLive } from "../ui/use-client";
import { framesOf } from "./frames";
import { indexOf } from "./owners";

/** The raffle, without the winners whose balls are still falling on this page: playback trails. */
export function useDrawnRaffle(client: Client): Raffle | null {
  const raffle = useLive(client, "raffle");
  const falling = raffle?.phase === "falling";
  const [landed, setLanded] = useState(0);
  useEffect(() => {
    if (!falling) return setLanded(0);
    return framesOf(client).listen((world) => {
      const view = world.zones.get(raffle.zone);
      const aloft = raffle.winners.findIndex(({ ball }) => view && indexOf(view, ball) >= 0);
      setLanded(aloft < 0 ? raffle.winners.length : aloft);
      return false;
    });
  }, [client, raffle]);
  return falling ? { ...raffle, winners: raffle.winners.slice(0, landed) } : raffle;
}
