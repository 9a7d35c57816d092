import type { Zone } from "ballworld";
import { t } from "./strings";

/** More than this are too small to tell apart in a preview. */
const MAX_SHAPES = 3000;

/** The zone's fixed parts, as the server would lay them out. */
export function Preview({ zone: { width, height, geometry, balls = [] } }: { zone: Zone }) {
  const { pegs, walls, slots } = geometry;
  const scored = slots.some(({ points }) => points !== 0);
  return (
    <svg class="preview" viewBox={`0 0 ${width} ${height}`} role="img" aria-label={t.preview}>
      <rect width={width} height={height} rx={Math.max(width, height) / 40} />
      {walls.slice(0, MAX_SHAPES).map(({ radius, ...ends }, index) => (
        <line key={index} {...ends} stroke-width={2 * radius} />
      ))}
      {[...pegs, ...balls].slice(0, MAX_SHAPES).map(({ x, y, radius, color }, index) => (
        <circle key={index} cx={x} cy={y} r={radius} fill={color ?? "currentColor"} />
      ))}
      {scored &&
        slots.map((slot) => (
          <text
            key={slot.x}
            x={slot.x + slot.width / 2}
            y={slot.y + slot.height / 2}
            font-size={Math.min(
              slot.height / 2,
              (1.3 * slot.width) / Math.max(3, String(slot.points).length),
            )}
          >
            {slot.points}
          </text>
        ))}
    </svg>
  );
}
