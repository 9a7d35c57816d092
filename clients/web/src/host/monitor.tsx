import type { Zone } from "ballworld";
import { useState } from "preact/hooks";
import { ZoneTabs } from "../event/shown-zone";
import type { Aids } from "../stage/props";
import { Stage } from "../stage/stage";
import { zoneTitle } from "../stage/strings";
import { takesDrops } from "../stage/zones";
import { Button } from "../ui/button";
import { WorldNotices } from "../ui/connection";
import { Form } from "../ui/field";
import { localize } from "../ui/i18n";
import { NumberInput } from "../ui/inputs";
import { order } from "../ui/order";
import { useLive } from "../ui/use-client";
import { Guarded, type PanelProps } from "./parts";

const t = localize(
  {
    world: "The world",
    pause: "Pause",
    resume: "Resume",
    step: "Step",
    speed: "Speed",
    count: "Number of balls",
    drop: "Drop",
    spawn: "Add",
    clear: "Clear",
    clearing: (zone: string) => ({
      title: `Clear ${zone}?`,
      detail: "Its balls are removed. Drops already made land first, and scores are kept.",
      action: "Clear",
    }),
  },
  {
    world: "世界",
    pause: "暂停",
    resume: "继续",
    step: "单步",
    speed: "速度",
    count: "球数",
    drop: "投球",
    spawn: "添加",
    clear: "清空",
    clearing: (zone) => ({
      title: `清空 ${zone}？`,
      detail: "该区域的球将被移除。已投出的球会先落定，得分保留。",
      action: "清空",
    }),
  },
);

const SPEEDS = [1, 0.5, 0.25, 0.1, 0.05];
const MAX_COUNT = 10_000;

function Transport({ client }: PanelProps) {
  const { paused = false, speed = 1 } = useLive(client, "status") ?? {};
  return (
    <div class="row no-wrap">
      <Button
        kind={paused ? "gold" : "plain"}
        icon={paused ? "play" : "pause"}
        label={paused ? t.resume : t.pause}
        onClick={() => order(client, { type: paused ? "resume" : "pause" })}
      />
      <Button icon="step" label={t.step} onClick={() => order(client, { type: "step" })} />
      <select
        aria-label={t.speed}
        value={speed}
        onChange={({ currentTarget }) =>
          order(client, { type: "set_speed", speed: Number(currentTarget.value) })
        }
      >
        {[...new Set([...SPEEDS, speed])].map((each) => (
          <option key={each} value={each}>{`×${each}`}</option>
        ))}
      </select>
    </div>
  );
}

function ZoneActions({ client, zone }: PanelProps & { zone: Zone }) {
  const [count, setCount] = useState<number | undefined>(100);
  const type = takesDrops(zone) ? "drop" : "spawn";
  return (
    <div class="row no-wrap">
      <Form class="row no-wrap" onSubmit={() => order(client, { type, zone: zone.name, count })}>
        <NumberInput
          aria-label={t.count}
          required
          min={1}
          max={MAX_COUNT}
          step={1}
          value={count}
          onValue={setCount}
        />
        <Button type="submit" kind="primary" icon="drop">
          {t[type]}
        </Button>
      </Form>
      <Guarded
        icon="trash"
        label={t.clear}
        question={t.clearing(zoneTitle(zone))}
        onConfirm={() => order(client, { type: "clear", zone: zone.name })}
      />
    </div>
  );
}

interface MonitorProps extends PanelProps {
  zone: Zone;
  aids: Aids;
  onZone: (name: string) => void;
}

/** One zone as the players see it, with the commands that act on it. */
export function Monitor({ client, zone, aids, onZone }: MonitorProps) {
  return (
    <section class="monitor" aria-label={t.world}>
      <ZoneTabs client={client} zone={zone} onZone={onZone} />
      <div class="monitor-stage">
        <Stage
          client={client}
          zone={zone}
          {...aids}
          onCommand={(command) => order(client, command)}
        />
        <WorldNotices client={client} />
      </div>
      <div class="card row spread monitor-controls">
        <Transport client={client} />
        <ZoneActions client={client} zone={zone} />
      </div>
    </section>
  );
}
