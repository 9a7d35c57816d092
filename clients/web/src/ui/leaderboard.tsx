import type { Leader } from "ballworld";
import { formatNumber, localize } from "./i18n";
import { Ball } from "./icon";
import { shownName } from "./names";

const t = localize(
  { title: "Leaderboard", empty: "No scores yet", you: "(you)" },
  { title: "排行榜", empty: "还没有得分", you: "（你）" },
);

export const LEADERBOARD_TITLE = t.title;

export const roundTitle = localize(
  (round: number) => `Round ${round}`,
  (round) => `第 ${round} 轮`,
);

export const hasScores = (leaders: Leader[]) => leaders.some(({ score }) => score !== 0);

/** A place in an order, as a medal for the first three. */
export function Rank({ place }: { place: number }) {
  return <span class={place <= 3 ? `rank rank-medal rank-${place}` : "rank"}>{place}</span>;
}

interface LeaderboardProps {
  leaders: Leader[];
  /** The reader's player id. */
  me?: number;
  rows?: number;
}

/** Equal scores share a place. */
export function Leaderboard({ leaders, me, rows = 10 }: LeaderboardProps) {
  if (leaders.length === 0) return <p class="empty">{t.empty}</p>;
  return (
    <ol class="leaderboard" aria-label={t.title}>
      {leaders.slice(0, rows).map(({ id, name, color, score }) => (
        <li key={id} aria-current={id === me || undefined}>
          <Rank place={leaders.findIndex((other) => other.score === score) + 1} />
          <Ball color={color} />
          <bdi class="truncate">{shownName(name)}</bdi>
          {id === me && <small>{t.you}</small>}
          <strong class="number">{formatNumber(score)}</strong>
        </li>
      ))}
    </ol>
  );
}
