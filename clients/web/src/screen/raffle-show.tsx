import type { Client, Raffle, Zone } from "ballworld";
import { Countdown, Entrants, Hashes, Prizes, RAFFLE_WORDS, Winners } from "../event/raffle-parts";
import { Reveal } from "../event/reveal";
import { Stage } from "../stage/stage";
import { localize } from "../ui/i18n";
import { Icon } from "../ui/icon";
import { Invitation } from "./invitation";

const t = localize(
  {
    ...RAFFLE_WORDS,
    scan: { open: "Scan to enter", codes: "Scan, then type your code", list: "" },
    waiting: "Be the first to enter",
  },
  {
    ...RAFFLE_WORDS,
    scan: { open: "扫码报名", codes: "扫码后输入报名码", list: "" },
    waiting: "等待第一位报名者",
  },
);

/** As many winners as fit under the board while the rest are still falling. */
const LIVE_WINNERS = 4;

interface ShowProps {
  client: Client;
  zone: Zone;
  raffle: Raffle;
}

function Lobby({ client, raffle }: ShowProps) {
  const inviting = raffle.phase === "open" && raffle.entry !== "list";
  return (
    <div class="lobby">
      {inviting && <Invitation client={client} title={t.scan[raffle.entry]} />}
      <section class="lobby-main">
        <div class="lobby-title">
          <h2>
            <Icon name="ticket" />
            {t.raffle}
          </h2>
          <p>{inviting ? t.phases.open : t.phases.closed}</p>
        </div>
        <Prizes prizes={raffle.prizes} rows={4} />
        <div class="card lobby-entrants">
          <h3 class="number">{t.entrants(raffle.entrant_count)}</h3>
          {raffle.entrant_count ? <Entrants raffle={raffle} /> : <p class="muted">{t.waiting}</p>}
        </div>
      </section>
    </div>
  );
}

function Draw({ client, zone, raffle }: ShowProps) {
  return (
    <div class="draw">
      <div class="show-stage">
        <Stage client={client} zone={zone} large />
        <Countdown raffle={raffle} />
      </div>
      <div class="draw-strip" aria-live="polite">
        {raffle.winners.length > 0 ? (
          <Winners winners={raffle.winners.slice(-LIVE_WINNERS)} />
        ) : (
          <h2>{`${t.entrants(raffle.entrant_count)} · ${t.phases.falling}`}</h2>
        )}
      </div>
    </div>
  );
}

export function RaffleShow(props: ShowProps) {
  const { phase, winners } = props.raffle;
  return (
    <div class="raffle-show" data-phase={phase}>
      {(phase === "open" || phase === "closed") && <Lobby {...props} />}
      {(phase === "countdown" || phase === "falling") && <Draw {...props} />}
      {phase === "finished" && <Reveal winners={winners} />}
      <Hashes raffle={props.raffle} />
    </div>
  );
}
