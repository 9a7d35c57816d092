import { RAFFLE_WORDS, Winners } from "../event/raffle-parts";
import { useFetched } from "../event/use-fetched";
import { Badge } from "../ui/badge";
import { counted, formatNumber, LANGUAGE, localize } from "../ui/i18n";
import { hasScores, Leaderboard, roundTitle } from "../ui/leaderboard";
import { useLive } from "../ui/use-client";
import { DownloadButton } from "./files";
import { Card, type PanelProps } from "./parts";
import { RecordButton } from "./raffle/record-button";

const t = localize(
  {
    rounds: "Rounds",
    now: "Now",
    results: (count: number) => counted(count, "result"),
    allResults: "All results (CSV)",
    csvOf: (round: number) => `CSV of round ${round}`,
    raffles: "Raffles",
    raffle: (id: number) => `Raffle ${id}`,
    noRaffles: "No raffles yet",
  },
  {
    rounds: "轮次",
    now: "进行中",
    results: (count) => `${formatNumber(count)} 条结果`,
    allResults: "全部结果（CSV）",
    csvOf: (round) => `第 ${round} 轮的 CSV`,
    raffles: "抽奖",
    raffle: (id) => `第 ${id} 次抽奖`,
    noRaffles: "还没有抽奖",
  },
);

const REFRESH_MS = 5000;
const TOP_PLACES = 3;

const times = new Intl.DateTimeFormat(LANGUAGE === "en" ? undefined : LANGUAGE, {
  dateStyle: "medium",
  timeStyle: "short",
});
const when = (time: string) => times.format(new Date(time));

function PastRounds({ client }: PanelProps) {
  const current = useLive(client, "status")?.round;
  const rounds = useFetched(() => client.api.rounds(), [client, current], REFRESH_MS)?.rounds;
  const everything = (
    <DownloadButton file="results.csv" content={() => client.api.resultsCsv()}>
      {t.allResults}
    </DownloadButton>
  );
  return (
    <Card title={t.rounds} aside={everything}>
      <ol class="records">
        {rounds?.map(({ round, scene, started, ended, results, leaderboard }) => (
          <li key={round}>
            <div>
              <h3>
                {roundTitle(round)} {!ended && <Badge tone="good">{t.now}</Badge>}
              </h3>
              <p class="field-note">
                {[scene, when(started), t.results(results)].filter(Boolean).join(" · ")}
              </p>
            </div>
            <DownloadButton
              label={t.csvOf(round)}
              file={`round-${round}.csv`}
              content={() => client.api.resultsCsv(round)}
            >
              CSV
            </DownloadButton>
            {hasScores(leaderboard) && <Leaderboard leaders={leaderboard} rows={TOP_PLACES} />}
          </li>
        ))}
      </ol>
    </Card>
  );
}

function PastRaffles({ client }: PanelProps) {
  const phase = useLive(client, "raffle")?.phase;
  const raffles = useFetched(() => client.api.raffles(), [client, phase], REFRESH_MS)?.raffles;
  return (
    <Card title={t.raffles}>
      {raffles?.length === 0 && <p class="empty">{t.noRaffles}</p>}
      <ol class="records">
        {raffles?.map((raffle) => (
          <li key={raffle.id}>
            <div>
              <h3>
                {t.raffle(raffle.id)} <Badge>{RAFFLE_WORDS.phases[raffle.phase]}</Badge>
              </h3>
              <p class="field-note">{`${when(raffle.opened)} · ${RAFFLE_WORDS.entrants(raffle.entrant_count)}`}</p>
            </div>
            {(raffle.phase === "finished" || raffle.phase === "abandoned") && (
              <RecordButton client={client} id={raffle.id} />
            )}
            {raffle.winners.length > 0 && <Winners winners={raffle.winners} />}
          </li>
        ))}
      </ol>
    </Card>
  );
}

export function HistoryPanel({ client }: PanelProps) {
  return (
    <div class="columns top">
      <PastRounds client={client} />
      <PastRaffles client={client} />
    </div>
  );
}
