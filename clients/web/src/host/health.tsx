import type { Stats } from "ballworld";
import { useRef } from "preact/hooks";
import { useFetched } from "../event/use-fetched";
import { formatNumber, localize } from "../ui/i18n";
import type { PanelProps } from "./parts";

const t = localize(
  {
    viewers: "Viewers",
    balls: "Balls",
    tick_ms: "Tick time",
    bytes_per_second: "Bandwidth",
    skipped: (ticks: string) => `${ticks} skipped`,
  },
  {
    viewers: "观众",
    balls: "球数",
    tick_ms: "每帧耗时",
    bytes_per_second: "带宽",
    skipped: (ticks) => `跳过 ${ticks} 帧`,
  },
);

const SAMPLE_MS = 1000;
const SAMPLES = 60;

const GAUGES = {
  viewers: formatNumber,
  balls: formatNumber,
  tick_ms: (ms: number) => `${ms.toFixed(2)} ms`,
  bytes_per_second: (rate: number) =>
    rate < 1e6 ? `${Math.round(rate / 1e3)} kB/s` : `${(rate / 1e6).toFixed(1)} MB/s`,
};

/** The last minute, scaled to its own peak. */
function Sparkline({ values }: { values: number[] }) {
  const peak = Math.max(...values) * 1.15 || 1;
  const line = values.map((value, index) => `${index},${1 - value / peak}`).join(" ");
  const last = Math.max(values.length - 1, 1);
  return (
    <svg viewBox={`0 0 ${last} 1`} preserveAspectRatio="none" aria-hidden="true">
      <polygon points={`0,1 ${line} ${values.length - 1},1`} />
      <polyline points={line} />
    </svg>
  );
}

export function Health({ client }: PanelProps) {
  const kept = useRef<Stats[]>([]);
  const sample = async () => {
    kept.current = [...kept.current, await client.api.stats()].slice(-SAMPLES);
    return kept.current;
  };
  const samples = useFetched(sample, [client], SAMPLE_MS) ?? [];
  const now = samples.at(-1);
  const skipped = now ? now.skipped_ticks - samples[0].skipped_ticks : 0;
  return (
    <dl class="health">
      {(Object.keys(GAUGES) as (keyof typeof GAUGES)[]).map((key) => (
        <div key={key} class="card">
          <dt class="muted">{t[key]}</dt>
          <dd>
            <strong class="number">{now ? GAUGES[key](now[key]) : "–"}</strong>
            {key === "tick_ms" && skipped > 0 && (
              <small class="field-error">{t.skipped(formatNumber(skipped))}</small>
            )}
            <Sparkline values={samples.map((each) => each[key])} />
          </dd>
        </div>
      ))}
    </dl>
  );
}
