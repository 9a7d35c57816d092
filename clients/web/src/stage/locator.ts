import type { Zone } from "ballworld";
import type { Brush } from "./brush";
import { t } from "./strings";

/** The map's longer side, in ems. */
const MAP_EMS = 6.5;

/** In a corner of a close view: the whole zone, the part in view, and how many balls there are. */
export function paintLocator(brush: Brush, zone: Zone, balls: number): void {
  const { camera, palette, em } = brush.look;
  if (camera.zoom === 1) return;
  const panel = camera.visible();
  const corners = [camera.toScreen(0, 0), camera.toScreen(zone.width, zone.height)];
  const [left, right] = corners.map(({ x }) => x).sort((a, b) => a - b);
  const [top, bottom] = corners.map(({ y }) => y).sort((a, b) => a - b);
  const shrink = (MAP_EMS * em) / Math.max(right - left, bottom - top);
  const [width, height] = [(right - left) * shrink, (bottom - top) * shrink];
  const [pad, caption] = [em / 2, 1.5 * em];
  const inner = Math.max(width, brush.measure(t.balls(balls), em));
  const middle = panel.x + 2 * pad + inner / 2;
  const [x, y] = [middle - width / 2, panel.y + panel.height - 2 * pad - caption - height];

  const card = [inner + 2 * pad, height + caption + 2 * pad] as const;
  brush.box(panel.x + pad, y - pad, ...card, pad, palette.board);
  brush.context.closePath();
  brush.stroke(palette.rail, em / 10);
  brush.faded(0.5, () => brush.box(x, y, width, height, pad / 2, palette.rail));
  const seen = [x + (panel.x - left) * shrink, y + (panel.y - top) * shrink] as const;
  brush.box(...seen, panel.width * shrink, panel.height * shrink, pad / 4, palette.accent);
  const below = { x: middle, y: y + height + caption * 0.65 };
  brush.text(t.balls(balls), below, { size: em, color: palette.text });
}
