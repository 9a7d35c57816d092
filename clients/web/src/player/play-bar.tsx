import type { Client, Landed, Zone } from "ballworld";
import { useEffect, useState } from "preact/hooks";
import { t as stage } from "../stage/strings";
import { Button } from "../ui/button";
import { formatNumber } from "../ui/i18n";
import { order } from "../ui/order";
import { useLive } from "../ui/use-client";
import { t } from "./strings";

/** Landings this close together are read out as one. */
const GATHER_MS = 700;

/** Words for the viewer's latest landings. A new `seq` has the same words read out again. */
function useAnnouncement(client: Client) {
  const [announcement, setAnnouncement] = useState({ seq: 0, words: "" });
  useEffect(() => {
    let [count, points] = [0, 0];
    let last: Landed;
    let timer: number | undefined;
    const announce = () => {
      const scored = client.scene?.zones.find(({ name }) => name === last.zone)?.rule !== "galton";
      const worth = scored ? stage.points(points) : undefined;
      const prize = last.label ? `${last.label} (${worth})` : worth;
      const one = prize ? t.won(prize) : t.landedIn(last.slot);
      const what = count === 1 ? one : t.landedMany(count, worth);
      setAnnouncement({ seq: last.seq, words: scored ? `${what} ${t.scoreIs(last.score)}` : what });
      [count, points, timer] = [0, 0, undefined];
    };
    const cancel = client.on("landed", (landed) => {
      if (landed.player !== client.player?.id) return;
      [count, points, last] = [count + 1, points + landed.points, landed];
      timer ??= window.setTimeout(announce, GATHER_MS);
    });
    return () => {
      cancel();
      clearTimeout(timer);
    };
  }, [client]);
  return announcement;
}

/** The viewer's score, and a button that plays in `zone` with no aim. */
export function PlayBar({ client, zone }: { client: Client; zone: Zone | undefined }) {
  const player = useLive(client, "player");
  const limit = useLive(client, "status")?.drops_per_player ?? 0;
  const closed = useLive(client, "connection") === "closed";
  const announcement = useAnnouncement(client);
  const drops = zone?.board !== undefined;
  const score = player?.score ?? 0;
  const play = () => order(client, { type: drops ? "drop" : "spawn", zone: zone?.name });
  return (
    <>
      {zone && (
        <div class="play-bar card">
          {drops && (
            <p class="play-score">
              <span class="eyebrow">{t.score}</span>
              <strong key={score} class="number">
                {formatNumber(score)}
              </strong>
            </p>
          )}
          <Button
            kind="primary"
            size="large"
            icon={drops ? "drop" : "plus"}
            disabled={closed}
            onClick={play}
          >
            {drops ? t.drop : t.add}
          </Button>
        </div>
      )}
      {limit > 0 && player?.role === "guest" && (
        <p class="play-left muted">{t.dropsLeft(Math.max(limit - player.drops, 0))}</p>
      )}
      <p class="visually-hidden" role="status">
        <span key={announcement.seq}>{announcement.words}</span>
      </p>
    </>
  );
}
