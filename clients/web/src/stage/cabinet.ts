import type { Geometry } from "ballworld";
import type { Brush } from "./brush";
import type { Rect } from "./camera";

/** In the zone's units. */
const BULB_SPACING = 25;
const BULB_RADIUS = 2.6;
const BULB_MARGIN = 14;
const CHEQUER = 8;

/** The part of a board that balls can reach, on screen. */
function fieldOf(brush: Brush, { slots }: Geometry): Rect {
  const { camera } = brush.look;
  const last = slots[slots.length - 1];
  const { x, y } = camera.toScreen(slots[0].x, 0);
  const end = camera.toScreen(last.x + last.width, last.y + last.height);
  return { x, y, width: end.x - x, height: end.y - y };
}

/** A Plinko board's face, and bulbs down its sides that `cheer`, falling from 1 to 0, runs up. */
export function paintCabinet(brush: Brush, geometry: Geometry, cheer: number): void {
  const { camera, palette, em, height, calm } = brush.look;
  const field = fieldOf(brush, geometry);
  const face = brush.context.createLinearGradient(0, field.y, 0, field.y + field.height * 0.8);
  face.addColorStop(0, palette.sheen);
  face.addColorStop(1, palette.board);
  brush.box(field.x, field.y, field.width, field.height, em / 2, face);

  const [spacing, radius] = [BULB_SPACING * camera.scale, BULB_RADIUS * camera.scale];
  if (geometry.slots[0].x < BULB_MARGIN || radius < 1) return;
  const bottom = Math.min(field.y + field.height, height);
  for (let y = field.y + spacing / 2; y < bottom; y += spacing) {
    const fromWave = Math.abs((y - field.y) / field.height - cheer);
    const light = cheer > 0 && !calm ? Math.max(1 - 3 * fromWave, 0) : 0;
    for (const side of [-1, 1]) {
      const x = field.x + field.width / 2 + side * (field.width / 2 + BULB_MARGIN * camera.scale);
      brush.faded(0.12 + 0.3 * light, () => brush.disc({ x, y }, 2 * radius, palette.gold));
      brush.disc({ x, y }, radius, light > 0.4 ? "#fff" : palette.gold);
    }
  }
}

/** A sloping piece of a side is filled out to the board's edge, as a solid bumper. */
export function paintWalls(brush: Brush, { walls }: Geometry, centre: number): void {
  const { camera, palette } = brush.look;
  for (const { x1, y1, x2, y2, radius } of walls) {
    const edge = x1 < centre ? Math.min(x1, x2) : Math.max(x1, x2);
    const corner = camera.toScreen(edge, edge === x1 ? y2 : y1);
    const points = [camera.toScreen(x1, y1), camera.toScreen(x2, y2)];
    if (x1 !== x2) brush.polygon([...points, corner], palette.rail);
    const outline = x1 === x2 ? points : [corner, ...points, corner];
    brush.line(outline, palette.rail, Math.max(2 * radius * camera.scale, 1));
  }
}

export function paintFinishLine(brush: Brush, geometry: Geometry): void {
  const { camera, palette, width, em } = brush.look;
  const field = fieldOf(brush, geometry);
  const end = Math.min(field.x + field.width, width);
  const side = Math.max(CHEQUER * camera.scale, em / 3);
  brush.context.fillStyle = palette.gold;
  for (
    let column = Math.max(Math.floor(-field.x / side), 0);
    field.x + column * side < end;
    column++
  ) {
    const x = field.x + column * side;
    const y = field.y + field.height - side * (1 + (column % 2));
    brush.context.fillRect(x, y, Math.min(side, end - x), side);
  }
}
