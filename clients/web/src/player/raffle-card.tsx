import "./raffle-card.css";
import type { Client, Player, Raffle } from "ballworld";
import { useState } from "preact/hooks";
import { Button } from "../ui/button";
import { Form } from "../ui/field";
import { Icon } from "../ui/icon";
import { Rank } from "../ui/leaderboard";
import { shownName } from "../ui/names";
import { order } from "../ui/order";
import { useLive } from "../ui/use-client";
import { t } from "./strings";

interface RaffleCardProps {
  client: Client;
  raffle: Raffle;
  following: boolean;
  onFollow: (following: boolean) => void;
}

function headline(raffle: Raffle, player: Player | null): string {
  const win = raffle.winners.find((winner) => winner.player === player?.id);
  if (win) return t.youWon(win.prize);
  if (raffle.phase === "finished") return t.finished;
  if (raffle.phase === "falling") return t.falling;
  if (raffle.phase === "countdown") return t.starting;
  if (player?.entered === raffle.id) return t.entered(shownName(player.name));
  if (raffle.entry === "list") return t.fromList;
  return raffle.phase === "closed" ? t.closed : raffle.prizes.join("\u00a0· ");
}

/** A raffle as one player sees it, from entering to the winners. */
export function RaffleCard({ client, raffle, following, onFollow }: RaffleCardProps) {
  const player = useLive(client, "player");
  const { phase, winners } = raffle;
  const entered = player?.entered === raffle.id;
  const won = winners.some((winner) => winner.player === player?.id);
  return (
    <section class="raffle card" aria-label={t.raffle} data-won={won}>
      <header>
        {phase === "countdown" ? (
          <strong key={raffle.countdown} class="raffle-mark number">
            {raffle.countdown}
          </strong>
        ) : (
          <span class="raffle-mark">
            <Icon name={winners.length > 0 ? "trophy" : entered ? "check" : "ticket"} />
          </span>
        )}
        <div>
          <h2 class="eyebrow">{`${t.raffle} · ${t.entrants(raffle.entrant_count)}`}</h2>
          <p role="status">{headline(raffle, player)}</p>
          {phase === "open" && entered && <small>{t.nameHint}</small>}
        </div>
      </header>
      {phase === "open" && raffle.entry !== "list" && !entered && (
        <EntryForm client={client} needsCode={raffle.entry === "codes"} />
      )}
      {entered && (phase === "countdown" || phase === "falling") && (
        <Button size="small" aria-pressed={following} onClick={() => onFollow(!following)}>
          {t.follow}
        </Button>
      )}
      {phase === "finished" && (
        <ol class="leaderboard">
          {winners.map(({ place, name, prize }) => (
            <li key={place}>
              <Rank place={place} />
              <bdi class="truncate">{shownName(name)}</bdi>
              <strong class="truncate">{prize}</strong>
            </li>
          ))}
        </ol>
      )}
    </section>
  );
}

function EntryForm({ client, needsCode }: { client: Client; needsCode: boolean }) {
  // The host's printed codes are links that end in `#code=…`.
  const [code, setCode] = useState(
    () => new URLSearchParams(location.hash.slice(1)).get("code") ?? "",
  );
  return (
    <Form onSubmit={() => order(client, { type: "enter", code: needsCode ? code : undefined })}>
      {needsCode && (
        <input
          aria-label={t.code}
          placeholder={t.code}
          value={code}
          required
          autocomplete="off"
          autocapitalize="characters"
          spellcheck={false}
          onInput={({ currentTarget }) => setCode(currentTarget.value)}
        />
      )}
      <Button type="submit" kind="gold">
        {t.enter}
      </Button>
    </Form>
  );
}
