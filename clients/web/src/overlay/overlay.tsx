import type { Client, Raffle } from "ballworld";
import { Landings } from "../event/landings";
import { Countdown, Prizes, RAFFLE_WORDS, Winners } from "../event/raffle-parts";
import { Reveal } from "../event/reveal";
import { useShownZone, ZONE_IN_ADDRESS } from "../event/shown-zone";
import { type News, useNews } from "../event/use-news";
import { useDrawnRaffle } from "../stage/drawn-raffle";
import { Stage } from "../stage/stage";
import { hasScores, LEADERBOARD_TITLE, Leaderboard } from "../ui/leaderboard";
import { useClient, useLive } from "../ui/use-client";
import { useFreshWinners } from "./use-fresh-winners";

const ROWS = 5;
const WITH_PANELS = new URLSearchParams(location.search).get("panels") !== "off";

function Scores({ client, news }: { client: Client; news: News }) {
  const leaders = useLive(client, "totals")?.leaderboard ?? [];
  return (
    <>
      {hasScores(leaders) && (
        <section class="card">
          <h2 class="eyebrow">{LEADERBOARD_TITLE}</h2>
          <Leaderboard leaders={leaders} rows={ROWS} />
        </section>
      )}
      <Landings news={news} rows={ROWS} />
    </>
  );
}

function RaffleCard({ raffle }: { raffle: Raffle }) {
  return (
    <section class="card">
      <h2 class="eyebrow">{`${RAFFLE_WORDS.raffle} · ${RAFFLE_WORDS.phases[raffle.phase]}`}</h2>
      <p class="overlay-count number">{RAFFLE_WORDS.entrants(raffle.entrant_count)}</p>
      {raffle.winners.length > 0 ? (
        <Winners winners={raffle.winners.slice(-ROWS)} />
      ) : (
        <Prizes prizes={raffle.prizes} rows={ROWS} />
      )}
    </section>
  );
}

/** Shows nothing at all while the server is away: a stream's audience can do nothing about it. */
export function Overlay() {
  const client = useClient("display", { events: "all", zones: [] });
  const news = useNews(client);
  const connection = useLive(client, "connection");
  const zone = useShownZone(client, ZONE_IN_ADDRESS);
  const raffle = useDrawnRaffle(client);
  const winners = useFreshWinners(client);
  const underWay = raffle !== null && raffle.phase !== "finished";
  return (
    <main class="show overlay" data-theme="dark" data-connection={connection}>
      <h1 class="visually-hidden">ballworld</h1>
      {winners && <Reveal winners={winners} />}
      {zone && !winners && (
        <div class="show-stage" style={{ aspectRatio: `${zone.width} / ${zone.height}` }}>
          <Stage client={client} zone={zone} large transparent />
          {raffle && <Countdown raffle={raffle} />}
        </div>
      )}
      {WITH_PANELS && !winners && (
        <div class="overlay-panels">
          {underWay ? <RaffleCard raffle={raffle} /> : <Scores client={client} news={news} />}
        </div>
      )}
    </main>
  );
}
