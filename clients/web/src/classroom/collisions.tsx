import type { Client, HostCommand, Spawn, Zone } from "ballworld";
import { useEffect, useState } from "preact/hooks";
import { clamp } from "../stage/camera";
import { framesOf } from "../stage/frames";
import { Button } from "../ui/button";
import { Switch } from "../ui/field";
import { order } from "../ui/order";
import { useLive } from "../ui/use-client";
import type { LessonProps } from "./lesson";
import { formatMeasure, type Motion, measureMotion } from "./measures";
import { t } from "./strings";

/** Digits that change faster cannot be read. */
const READOUT_MS = 150;
const MAX_BALLS_WITH_VELOCITIES = 5000;
const SLOW_SPEED = 0.2;
const MOMENTUM_UNIT = "kg·m/s";

function useMotion(client: Client, zone: Zone): Motion | null {
  const [motion, setMotion] = useState<Motion | null>(null);
  useEffect(() => {
    let due = 0;
    let stale = true;
    let velocities: Float32Array | null | undefined;
    client.subscribe({ velocities: true });
    const cancel = framesOf(client).listen((world, now) => {
      const view = world.zones.get(zone.name);
      stale ||= world.changed || view?.velocities !== velocities;
      velocities = view?.velocities;
      if (!view || !stale) return false;
      if (now < due) return true;
      setMotion(measureMotion(zone, view));
      due = now + READOUT_MS;
      stale = false;
      return false;
    });
    return () => {
      cancel();
      client.subscribe({ velocities: false });
    };
  }, [client, zone]);
  return motion;
}

export function CollisionReadout({ client, zone, aids, onAids }: LessonProps) {
  const motion = useMotion(client, zone);
  const { kinetic = NaN, potential = NaN, momentumX = NaN, momentumY = NaN } = motion ?? {};
  const falls = (zone.gravity ?? 0) !== 0;
  const row = (name: string, value: number, unit: string) => (
    <tr>
      <th scope="row">{name}</th>
      <td>
        {formatMeasure(value)} <small class="muted">{unit}</small>
      </td>
    </tr>
  );
  const balls = client.totals?.zones.find(({ name }) => name === zone.name)?.count ?? 0;
  const crowded = !motion && balls > MAX_BALLS_WITH_VELOCITIES;
  return (
    <>
      <table class="lesson-figures number">
        <tbody>
          {row(t.kinetic, kinetic, "J")}
          {falls && row(t.potential, potential, "J")}
          {falls && row(t.total, kinetic + potential, "J")}
          {row(t.momentumX, momentumX, MOMENTUM_UNIT)}
          {row(t.momentumY, momentumY, MOMENTUM_UNIT)}
        </tbody>
      </table>
      <p class="field-note">
        {crowded ? t.tooMany : zone.rule === "solid" ? t.solidUnits : t.springUnits}
      </p>
      <Switch
        label={t.arrows}
        checked={aids.arrows ?? false}
        onChange={(arrows) => onAids({ ...aids, arrows })}
      />
    </>
  );
}

/** Two balls on a collision course, sized to the zone. */
function setUps({ name: zone, width, height }: Zone): [string, Spawn[]][] {
  const radius = clamp(Math.round(Math.min(width / 25, height / 12)), 2, 100);
  const speed = clamp(Math.round(width / 50) * 10, 10, 1000);
  const ball = { type: "spawn", zone, y: height / 2, radius, vy: 0 } as const;
  const left = { ...ball, x: width * 0.3, vx: speed, color: "#f4504c" };
  const right = { ...ball, x: width * 0.6, vx: 0, color: "#4c8dff" };
  return [
    [t.headOn, [left, right]],
    [
      t.heavy,
      [
        { ...left, radius: 2 * radius },
        { ...right, vx: -speed },
      ],
    ],
    [t.glancing, [left, { ...right, y: ball.y + radius }]],
  ];
}

export function CollisionControls({ client, zone }: { client: Client; zone: Zone }) {
  const { paused = false, speed = 1 } = useLive(client, "status") ?? {};
  const run =
    (...commands: (HostCommand | Spawn)[]) =>
    () =>
      Promise.all(commands.map((command) => order(client, command)));
  const setUp = (balls: Spawn[]) =>
    run({ type: "pause" }, { type: "clear", zone: zone.name }, ...balls, { type: "step" });
  return (
    <>
      <div class="lesson-buttons">
        <Button
          kind="primary"
          icon={paused ? "play" : "pause"}
          onClick={run({ type: paused ? "resume" : "pause" })}
        >
          {paused ? t.resume : t.pause}
        </Button>
        <Button icon="step" onClick={run({ type: "step" })}>
          {t.step}
        </Button>
      </div>
      <Switch
        label={t.slow}
        checked={speed < 1}
        onChange={run({ type: "set_speed", speed: speed < 1 ? 1 : SLOW_SPEED })}
      />
      <fieldset class="lesson-buttons">
        <legend class="field-note">{t.setUp}</legend>
        {setUps(zone).map(([name, balls]) => (
          <Button key={name} size="small" onClick={setUp(balls)}>
            {name}
          </Button>
        ))}
      </fieldset>
    </>
  );
}
