import type { Client, Zone } from "ballworld";
import { useState } from "preact/hooks";
import { Landings } from "../event/landings";
import { useShownZone, ZONE_IN_ADDRESS } from "../event/shown-zone";
import { type News, useNews } from "../event/use-news";
import { useDrawnRaffle } from "../stage/drawn-raffle";
import { Stage } from "../stage/stage";
import { ConnectionBadge, WorldNotices } from "../ui/connection";
import { localize } from "../ui/i18n";
import { Icon, Logo } from "../ui/icon";
import { LEADERBOARD_TITLE, Leaderboard, roundTitle } from "../ui/leaderboard";
import { useClient, useLive } from "../ui/use-client";
import { Controls } from "./controls";
import { Invitation } from "./invitation";
import { RaffleShow } from "./raffle-show";

const SCAN_TO_PLAY = localize("Scan to play", "扫码参与");

interface PlayProps {
  client: Client;
  news: News;
}

function Standings({ client, news, tall }: PlayProps & { tall: boolean }) {
  const totals = useLive(client, "totals");
  return (
    <section class="card standings">
      <h2>
        <Icon name="trophy" />
        {LEADERBOARD_TITLE}
      </h2>
      <Leaderboard leaders={totals?.leaderboard ?? []} rows={tall ? 7 : 4} />
      {tall && <Landings news={news} rows={3} />}
    </section>
  );
}

/** An upright board stands between the code and the scores; a wide zone has both at one side. */
function FreePlay({ client, news, zone }: PlayProps & { zone: Zone }) {
  const scored = zone.geometry.slots.some(({ points }) => points !== 0);
  const upright = scored && zone.width <= zone.height;
  return (
    <div class={`free-play ${upright ? "upright" : "wide"} ${scored ? "scored" : ""}`}>
      <Invitation client={client} title={SCAN_TO_PLAY} />
      <div class="show-stage">
        <Stage client={client} zone={zone} large />
      </div>
      {scored && <Standings client={client} news={news} tall={upright} />}
    </div>
  );
}

export function Screen() {
  const client = useClient("display", { events: "all", zones: [] });
  const news = useNews(client);
  const [wanted, setWanted] = useState(ZONE_IN_ADDRESS);
  const zone = useShownZone(client, wanted);
  const raffle = useDrawnRaffle(client);
  const round = useLive(client, "status")?.round;
  return (
    <div class="show screen">
      <header>
        <h1>
          <Logo />
        </h1>
        <WorldNotices client={client} />
        <Controls client={client} zone={raffle ? undefined : zone} onZone={setWanted} />
        {round !== undefined && <p class="muted">{roundTitle(round)}</p>}
        <ConnectionBadge client={client} />
      </header>
      <main>
        {zone && raffle && <RaffleShow client={client} zone={zone} raffle={raffle} />}
        {zone && !raffle && <FreePlay client={client} news={news} zone={zone} />}
      </main>
    </div>
  );
}
