import type { Status } from "ballworld";
import type { ComponentChild } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../ui/button";
import { dropCountsWith } from "../ui/drop-counts";
import { Form, Switch } from "../ui/field";
import { localize } from "../ui/i18n";
import { NumberField, SelectField } from "../ui/inputs";
import { LEADERBOARD_TITLE, Leaderboard } from "../ui/leaderboard";
import { order } from "../ui/order";
import { useLive } from "../ui/use-client";
import { Health } from "./health";
import { Card, Guarded, type PanelProps } from "./parts";

const t = localize(
  {
    rules: "Who can play",
    joining: "Let new players join",
    joiningHint: "When off, newcomers can only watch.",
    locked: "Lock the game",
    lockedHint: "Only you can drop and add balls.",
    perPlayer: "Drops per player",
    perPlayerHint: "In each round.",
    noLimit: "No limit",
    atOnce: "Balls per drop",
    atOnceHint: "The most at once.",
    setLimits: "Set limits",
    limitsSet: "Limits set",
    newRound: {
      title: "Start a new round?",
      detail: "Scores and slot counts start again from zero. This round stays in History.",
      action: "New round",
    },
    clearAll: {
      title: "Clear every zone?",
      detail: "All balls are removed. Drops already made land first, and scores are kept.",
      action: "Clear all zones",
    },
  },
  {
    rules: "参与规则",
    joining: "允许新玩家加入",
    joiningHint: "关闭后，新来的人只能观看。",
    locked: "锁定游戏",
    lockedHint: "只有你能投球和添加球。",
    perPlayer: "每人投球次数",
    perPlayerHint: "按每轮计算。",
    noLimit: "不限",
    atOnce: "每次投球数",
    atOnceHint: "一次最多可投的数量。",
    setLimits: "保存限制",
    limitsSet: "限制已保存",
    newRound: {
      title: "开始新一轮？",
      detail: "得分和各槽计数将归零，本轮会保留在记录中。",
      action: "新一轮",
    },
    clearAll: {
      title: "清空所有区域？",
      detail: "所有球将被移除。已投出的球会先落定，得分保留。",
      action: "清空所有区域",
    },
  },
);

function Limits({ client, status }: PanelProps & { status: Status }) {
  const [perPlayer, setPerPlayer] = useState(status.drops_per_player || undefined);
  const [atOnce, setAtOnce] = useState(status.drop_count);
  const limits = { drops_per_player: perPlayer ?? 0, drop_count: atOnce };
  const changed =
    limits.drops_per_player !== status.drops_per_player || atOnce !== status.drop_count;
  return (
    <Form
      class="stack"
      onSubmit={() => order(client, { type: "set_limits", ...limits }, t.limitsSet)}
    >
      <div class="fields">
        <NumberField
          label={t.perPlayer}
          hint={t.perPlayerHint}
          placeholder={t.noLimit}
          min={1}
          step={1}
          value={perPlayer}
          onValue={setPerPlayer}
        />
        <SelectField
          label={t.atOnce}
          hint={t.atOnceHint}
          options={dropCountsWith(atOnce)}
          value={atOnce}
          onValue={setAtOnce}
        />
      </div>
      <Button type="submit" kind={changed ? "primary" : "plain"} disabled={!changed}>
        {t.setLimits}
      </Button>
    </Form>
  );
}

function Standings({ client }: PanelProps) {
  return <Leaderboard leaders={useLive(client, "totals")?.leaderboard ?? []} rows={8} />;
}

export function GamePanel({ client, children }: PanelProps & { children: ComponentChild }) {
  const status = useLive(client, "status");
  if (!status) return null;
  return (
    <>
      <Health client={client} />
      {children && <div class="card">{children}</div>}
      <div class="columns">
        <Card title={t.rules}>
          <Switch
            label={t.joining}
            hint={t.joiningHint}
            checked={status.joining}
            onChange={(open) => order(client, { type: open ? "open_joining" : "close_joining" })}
          />
          <Switch
            label={t.locked}
            hint={t.lockedHint}
            checked={status.locked}
            onChange={(lock) => order(client, { type: lock ? "lock" : "unlock" })}
          />
          <Limits
            key={`${status.drops_per_player} ${status.drop_count}`}
            client={client}
            status={status}
          />
        </Card>
        <Card title={LEADERBOARD_TITLE}>
          <Standings client={client} />
          <div class="row card-footer">
            <Guarded
              icon="flag"
              question={t.newRound}
              onConfirm={() => order(client, { type: "new_round" })}
            >
              {t.newRound.action}
            </Guarded>
            <Guarded
              kind="quiet"
              question={t.clearAll}
              onConfirm={() => order(client, { type: "clear" })}
            >
              {t.clearAll.action}
            </Guarded>
          </div>
        </Card>
      </div>
    </>
  );
}
