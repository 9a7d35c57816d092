import type { Raffle, Winner } from "ballworld";
import { useState } from "preact/hooks";
import { Entrants, Hashes, Prizes, RAFFLE_WORDS, Winners } from "../../event/raffle-parts";
import { Badge } from "../../ui/badge";
import { localize } from "../../ui/i18n";
import { SelectField } from "../../ui/inputs";
import { shownName } from "../../ui/names";
import { order } from "../../ui/order";
import { Card, CopyField, Guarded, type PanelProps } from "../parts";
import { Codes } from "./codes";
import { RecordButton, recordFile } from "./record-button";

const t = localize(
  {
    countdown: "Countdown",
    seconds: (count: number) => `${count} seconds`,
    closing: {
      title: "Close entries?",
      detail: "Nobody else can enter, and entries cannot be opened again.",
      action: "Close entries",
    },
    starting: {
      title: "Start the draw?",
      detail:
        "Entries close and the board is cleared. After the countdown, the first balls to land win.",
      action: "Start the draw",
    },
    abandoning: {
      title: "Abandon this raffle?",
      detail: "No prize is given. It stays in History, marked as abandoned.",
      action: "Abandon",
    },
    ending: {
      title: "Finish this raffle?",
      detail: "The winners leave the screens and can no longer be redrawn. They stay in History.",
      action: "Finish",
    },
    redraw: "Redraw",
    redrawOf: (name: string) => `Redraw ${name}`,
    redrawing: ({ name, prize }: Winner) => ({
      title: `Replace ${name}?`,
      detail: `${prize} goes to the next ball that landed. Both draws stay on record.`,
      action: "Redraw",
    }),
    proof: "Proof",
    proofAbout:
      "These are on the big screen too. With the closing hash, anyone can check the record.",
    verify: "Command that checks the record",
  },
  {
    countdown: "倒计时",
    seconds: (count) => `${count} 秒`,
    closing: {
      title: "截止报名？",
      detail: "其他人将无法报名，且不能重新开放。",
      action: "截止报名",
    },
    starting: {
      title: "开始抽奖？",
      detail: "报名将截止，钉板会被清空。倒计时结束后，最先落地的球获奖。",
      action: "开始抽奖",
    },
    abandoning: {
      title: "放弃本次抽奖？",
      detail: "不会发放奖品。它会保留在记录中，并标记为已放弃。",
      action: "放弃",
    },
    ending: {
      title: "结束本次抽奖？",
      detail: "获奖名单将从屏幕上撤下，且不能再重抽。名单保留在记录中。",
      action: "结束",
    },
    redraw: "重抽",
    redrawOf: (name) => `重抽 ${name}`,
    redrawing: ({ name, prize }) => ({
      title: `替换 ${name}？`,
      detail: `${prize} 将归下一个落地的球。两次结果都会留在记录中。`,
      action: "重抽",
    }),
    proof: "凭证",
    proofAbout: "这些也显示在大屏幕上。任何人都可以用截止哈希核验记录。",
    verify: "核验记录的命令",
  },
);

const COUNTDOWNS = [3, 5, 10, 30];
const PRIZES_SHOWN = 6;

type RaffleProps = PanelProps & { raffle: Raffle };

function Abandon({ client }: PanelProps) {
  return (
    <Guarded
      kind="quiet"
      question={t.abandoning}
      onConfirm={() => order(client, { type: "end_raffle" })}
    >
      {t.abandoning.action}
    </Guarded>
  );
}

function Entries({ client, raffle }: RaffleProps) {
  const [countdown, setCountdown] = useState(5);
  return (
    <>
      <Prizes prizes={raffle.prizes} rows={PRIZES_SHOWN} />
      <div class="row card-footer">
        <Guarded
          icon="lock"
          disabled={raffle.phase !== "open"}
          question={t.closing}
          onConfirm={() => order(client, { type: "close_raffle" })}
        >
          {t.closing.action}
        </Guarded>
        <SelectField
          label={t.countdown}
          options={COUNTDOWNS.map((count) => [count, t.seconds(count)])}
          value={countdown}
          onValue={setCountdown}
        />
        <Guarded
          kind="gold"
          icon="play"
          disabled={raffle.entrant_count === 0}
          question={t.starting}
          onConfirm={() => order(client, { type: "start_raffle", countdown })}
        >
          {t.starting.action}
        </Guarded>
        <Abandon client={client} />
      </div>
      {/* Below the buttons, which must not move as people enter. */}
      {raffle.entrant_count > 0 && <Entrants raffle={raffle} />}
    </>
  );
}

function Drawing({ client, raffle }: RaffleProps) {
  return (
    <>
      {raffle.phase === "countdown" && (
        <p class="host-countdown number" role="timer">
          {raffle.countdown}
        </p>
      )}
      {raffle.winners.length > 0 ? (
        <Winners winners={raffle.winners} />
      ) : (
        <Prizes prizes={raffle.prizes} rows={PRIZES_SHOWN} />
      )}
      <div class="row card-footer">
        <Abandon client={client} />
      </div>
    </>
  );
}

function Outcome({ client, raffle }: RaffleProps) {
  const drawn = raffle.winners.reduce((sum, { replaced }) => sum + 1 + replaced.length, 0);
  const redraw = (winner: Winner) => (
    <Guarded
      size="small"
      icon="redo"
      label={t.redrawOf(shownName(winner.name))}
      disabled={drawn >= raffle.entrant_count}
      question={t.redrawing({ ...winner, name: shownName(winner.name) })}
      onConfirm={() => order(client, { type: "redraw", place: winner.place })}
    >
      {t.redraw}
    </Guarded>
  );
  return (
    <>
      <Winners winners={raffle.winners} action={redraw} />
      <div class="row card-footer">
        <Guarded
          kind="primary"
          icon="check"
          question={t.ending}
          onConfirm={() => order(client, { type: "end_raffle" })}
        >
          {t.ending.action}
        </Guarded>
      </div>
    </>
  );
}

const BODIES = {
  open: Entries,
  closed: Entries,
  countdown: Drawing,
  falling: Drawing,
  finished: Outcome,
};

export function Running({ client, raffle }: RaffleProps) {
  const Body = BODIES[raffle.phase];
  const finished = raffle.phase === "finished";
  return (
    <>
      <Card
        title={RAFFLE_WORDS.entrants(raffle.entrant_count)}
        aside={<Badge tone="gold">{RAFFLE_WORDS.phases[raffle.phase]}</Badge>}
      >
        <Body client={client} raffle={raffle} />
      </Card>
      {raffle.entry === "codes" && raffle.phase === "open" && (
        <Codes client={client} raffle={raffle} />
      )}
      <Card title={t.proof} aside={finished && <RecordButton client={client} id={raffle.id} />}>
        <p class="muted">{t.proofAbout}</p>
        <Hashes raffle={raffle} />
        {finished && (
          <CopyField
            label={t.verify}
            value={`ballworld verify ${recordFile(raffle.id)} --expect ${raffle.closing_hash}`}
          />
        )}
      </Card>
    </>
  );
}
