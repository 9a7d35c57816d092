import type { Client, Zone } from "ballworld";
import { useEffect, useId, useState } from "preact/hooks";
import { countsOf, galtonOf } from "../stage/odds";
import { fileOf } from "../stage/zones";
import { Button } from "../ui/button";
import { DROP_COUNTS, dropCountsWith } from "../ui/drop-counts";
import { Switch } from "../ui/field";
import { formatNumber } from "../ui/i18n";
import { SelectField } from "../ui/inputs";
import { order } from "../ui/order";
import { useLive } from "../ui/use-client";
import type { LessonProps } from "./lesson";
import { describe, formatMeasure } from "./measures";
import { t } from "./strings";

const MAX_ROWS = 26;
/** Arrow keys change a slider a step at a time, and each change would start a round. */
const SETTLE_MS = 400;

export function GaltonReadout({ client, zone, aids, onAids }: LessonProps) {
  const host = useLive(client, "player")?.role === "host";
  const allowed = useLive(client, "status")?.drop_count ?? 1;
  useLive(client, "totals");
  const { rows, p } = galtonOf(zone);
  const sample = describe(countsOf(client, zone));
  return (
    <>
      <div class="lesson-buttons">
        {DROP_COUNTS.filter((count) => host || count <= allowed).map((count) => (
          <Button
            key={count}
            kind="primary"
            icon={count === 1 ? "drop" : undefined}
            label={t.dropCount(count)}
            onClick={() => order(client, { type: "drop", zone: zone.name, count })}
          >
            {formatNumber(count)}
          </Button>
        ))}
      </div>
      <table class="lesson-figures number">
        <caption class="field-note">{t.setting(rows, String(p))}</caption>
        <thead>
          <tr>
            <td>{t.landed(sample.total)}</td>
            <th scope="col">{t.sample}</th>
            <th scope="col">{t.ideal}</th>
          </tr>
        </thead>
        <tbody>
          <tr>
            <th scope="row">{t.mean}</th>
            <td>{formatMeasure(sample.mean)}</td>
            <td>{formatMeasure(rows * p)}</td>
          </tr>
          <tr>
            <th scope="row">{t.deviation}</th>
            <td>{formatMeasure(sample.deviation)}</td>
            <td>{formatMeasure(Math.sqrt(rows * p * (1 - p)))}</td>
          </tr>
        </tbody>
      </table>

      <Switch
        label={t.trace}
        checked={aids.trace ?? false}
        onChange={(trace) => onAids({ ...aids, trace })}
      />
    </>
  );
}

export function GaltonControls({ client, zone }: { client: Client; zone: Zone }) {
  const allowed = useLive(client, "status")?.drop_count ?? 1;
  const { rows, p } = galtonOf(zone);
  const change = async (settings: { rows: number } | { p: number }) => {
    if (!client.scene) return;
    const scene = fileOf(client.scene);
    // Without a radius the server picks one that suits the new rows.
    const resize = "rows" in settings ? { radius: undefined } : {};
    const zones = scene.zones.map((file) =>
      file.name === zone.name ? { ...file, ...settings, ...resize } : file,
    );
    await order(client, { type: "set_scene", scene: { ...scene, zones } });
  };
  return (
    <>
      <Slider
        label={t.rows}
        min={1}
        max={MAX_ROWS}
        step={1}
        value={rows}
        onChange={(rows) => change({ rows })}
      />
      <Slider
        label={t.probability}
        min={0}
        max={1}
        step={0.05}
        value={p}
        onChange={(p) => change({ p })}
      />
      <p class="field-note">{t.newRoundNote}</p>
      <SelectField
        label={t.allowed}
        options={dropCountsWith(allowed)}
        value={allowed}
        onValue={(count) => order(client, { type: "set_limits", drop_count: count })}
      />
      <Button icon="redo" onClick={() => order(client, { type: "new_round" })}>
        {t.restart}
      </Button>
    </>
  );
}

interface SliderProps {
  label: string;
  min: number;
  max: number;
  step: number;
  value: number;
  onChange: (value: number) => Promise<unknown>;
}

/** Shows a value as it is dragged, and sends it once it is let go and has settled. */
function Slider({ label, value, onChange, ...range }: SliderProps) {
  const id = useId();
  const [draft, setDraft] = useState<{ value: number; released: boolean }>();
  useEffect(() => {
    if (!draft?.released) return;
    const send = async () => {
      if (draft.value !== value) await onChange(draft.value);
      setDraft((latest) => (latest === draft ? undefined : latest));
    };
    const timer = setTimeout(send, SETTLE_MS);
    return () => clearTimeout(timer);
  }, [draft]);
  const shown = draft?.value ?? value;
  return (
    <div class="lesson-slider">
      <label for={id}>{label}</label>
      <strong class="number">{shown}</strong>
      <input
        id={id}
        type="range"
        {...range}
        value={shown}
        onInput={({ currentTarget }) =>
          setDraft({ value: currentTarget.valueAsNumber, released: false })
        }
        onChange={({ currentTarget }) =>
          setDraft({ value: currentTarget.valueAsNumber, released: true })
        }
      />
    </div>
  );
}
