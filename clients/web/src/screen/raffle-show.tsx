import type { Client, Raffle, Zone } from "ballworld";
import { Countdown, Entrants, Hashes, Prizes, RAFFLE_WORDS } from "../event/raffle-parts";
import { Reveal } from "../event/reveal";
import { Stage } from "../stage/stage";
import { localize } from "../ui/i18n";
import { Icon } from "../ui/icon";
import { Rank } from "../ui/leaderboard";
import { shownName } from "../ui/names";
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

/** A board flatter than this has the places under it, and any other has them at its side. */
const FLAT_ASPECT = 2;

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

/** The board, and the first places filling up as balls land. */
function Draw({ client, zone, raffle }: ShowProps) {
  const flat = zone.width / zone.height > FLAT_ASPECT;
  return (
    <div class={flat ? "draw draw-flat" : "draw"}>
      <div class="show-stage">
        <Stage client={client} zone={zone} large />
        <Countdown raffle={raffle} />
      </div>
      <section class="places">
        <div>
          <h2>{t.phases.falling}</h2>
          <p class="muted">{t.entrants(raffle.entrant_count)}</p>
        </div>
        <ol class="winners" aria-live="polite">
          {raffle.prizes.slice(0, flat ? 3 : 5).map((prize, index) => {
            const winner = raffle.winners.at(index);
            const name = winner && shownName(winner.name);
            return (
              <li key={`${index} ${name}`} class={name ? "taken" : undefined}>
                <Rank place={index + 1} />
                <div>
                  {name && (
                    <bdi class="winner-name truncate" style={{ "--letters": String(name.length) }}>
                      {name}
                    </bdi>
                  )}
                  <bdi class="winner-prize truncate">{prize}</bdi>
                </div>
              </li>
            );
          })}
        </ol>
      </section>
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
