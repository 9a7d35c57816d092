import type { Raffle, Winner } from "ballworld";
import type { ComponentChild } from "preact";
import { counted, formatNumber, localize } from "../ui/i18n";
import { Rank } from "../ui/leaderboard";
import { shownName } from "../ui/names";

export const RAFFLE_WORDS = localize(
  {
    raffle: "Raffle",
    prizes: "Prizes",
    winners: (count: number): string => (count === 1 ? "The winner" : "The winners"),
    entrants: (count: number) => counted(count, "entrant"),
    replaces: (names: string[]) => `in place of ${names.join(", ")}`,
    more: (count: number) => `and ${formatNumber(count)} more`,
    seed_hash: "Seed hash",
    closing_hash: "Closing hash",
    seed: "Seed",
    phases: {
      open: "Entries are open",
      closed: "Entries are closed",
      countdown: "Get ready",
      falling: "First to land wins",
      finished: "Drawn",
      abandoned: "Abandoned",
    },
  },
  {
    raffle: "抽奖",
    prizes: "奖品",
    winners: () => "获奖名单",
    entrants: (count) => `${formatNumber(count)} 人参加`,
    replaces: (names) => `替补 ${names.join("、")}`,
    more: (count) => `还有 ${formatNumber(count)} 个`,
    seed_hash: "种子哈希",
    closing_hash: "截止哈希",
    seed: "种子",
    phases: {
      open: "正在报名",
      closed: "报名已截止",
      countdown: "准备",
      falling: "先落地者获奖",
      finished: "已开奖",
      abandoned: "已放弃",
    },
  },
);
const t = RAFFLE_WORDS;

/** One of the five colours in event.css, in turn. */
export const partyColor = (index: number) => `var(--party-${index % 5})`;

/** What has been published so far, whole, so that a photo of it is enough to verify against. */
export function Hashes({ raffle }: { raffle: Raffle }) {
  const published = (["seed_hash", "closing_hash", "seed"] as const).filter((key) => raffle[key]);
  return (
    <dl class="hashes">
      {published.map((key) => (
        <div key={key}>
          <dt>{t[key]}</dt>
          <dd>
            <code>
              {raffle[key]?.match(/.{1,8}/g)?.map((group, index) => (
                <span key={index}>{group}</span>
              ))}
            </code>
          </dd>
        </div>
      ))}
    </dl>
  );
}

export function Countdown({ raffle }: { raffle: Raffle }) {
  if (raffle.phase !== "countdown" || !raffle.countdown) return null;
  return (
    <div class="countdown" role="timer" aria-live="assertive">
      <span key={raffle.countdown} class="number">
        {raffle.countdown}
      </span>
    </div>
  );
}

export function Prizes({ prizes, rows }: { prizes: string[]; rows: number }) {
  return (
    <ol class="prizes" aria-label={t.prizes}>
      {prizes.slice(0, rows).map((prize, index) => (
        <li key={index}>
          <Rank place={index + 1} />
          <bdi class="truncate">{prize}</bdi>
        </li>
      ))}
      {prizes.length > rows && <li class="muted">{t.more(prizes.length - rows)}</li>}
    </ol>
  );
}

export function Entrants({ raffle }: { raffle: Raffle }) {
  const unnamed = raffle.entrant_count - raffle.entrants.length;
  const numbered = raffle.entrants.map((name, index) => ({ name, number: unnamed + index }));
  return (
    <ul class="entrants" aria-label={t.entrants(raffle.entrant_count)}>
      {numbered.reverse().map(({ name, number }) => (
        <li key={number} class="truncate" style={{ "--hue": partyColor(number) }}>
          <bdi>{shownName(name)}</bdi>
        </li>
      ))}
      {unnamed > 0 && <li class="muted">{t.more(unnamed)}</li>}
    </ul>
  );
}

interface WinnersProps {
  winners: Winner[];
  action?: (winner: Winner) => ComponentChild;
}

/** Keyed by ball, so that a redrawn place makes its entrance again. */
export function Winners({ winners, action }: WinnersProps) {
  return (
    <ol class="winners" aria-label={t.winners(winners.length)}>
      {winners.map((winner) => (
        <li key={winner.ball} data-place={winner.place}>
          <Rank place={winner.place} />
          <div>
            <bdi class="winner-name" style={{ "--letters": String(shownName(winner.name).length) }}>
              {shownName(winner.name)}
            </bdi>
            <bdi class="winner-prize">{winner.prize}</bdi>
            {winner.replaced.length > 0 && (
              <small>{t.replaces(winner.replaced.map(shownName))}</small>
            )}
          </div>
          {action?.(winner)}
        </li>
      ))}
    </ol>
  );
}
