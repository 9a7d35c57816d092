import type { Brush } from "./brush";

/** Balls or pegs, as flat arrays. */
export interface Discs {
  kind: "balls" | "pegs";
  count: number;
  /** Changes when `radii` or `colors` do. Pegs never move. */
  roster: number;
  positions: Float32Array;
  radii: Float32Array;
  /** Red, green, blue and alpha bytes. */
  colors: Uint8Array;
  /** For a ball 1 while it is meeting; for a peg how brightly it is lit, to 255. */
  glow: Uint8Array | null;
}

/** Discs are never drawn smaller, in CSS pixels. */
export const MIN_RADIUS = 0.6;
const GOLD = "#ffd700";
/** Below this radius on screen a square looks the same as a ball, and costs far less. */
const SPECK_RADIUS = 2;

function colorOf(colors: Uint8Array, index: number): string {
  return `rgb(${colors[4 * index]} ${colors[4 * index + 1]} ${colors[4 * index + 2]})`;
}

/** Highlight and shade, to lay over a flat disc of any colour. */
function makeGloss(): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement("canvas"), { width: 128, height: 128 });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const light = context.createRadialGradient(44, 38, 3, 56, 54, 78);
  light.addColorStop(0, "#fffc");
  light.addColorStop(0.25, "#fff3");
  light.addColorStop(0.55, "#8880");
  light.addColorStop(1, "#0025");
  context.fillStyle = light;
  context.arc(64, 64, 64, 0, 2 * Math.PI);
  context.fill();
  return canvas;
}

let gloss: HTMLCanvasElement | undefined;

/** The 2D way to draw discs, for when there is no WebGL. */
export function paintDiscs(brush: Brush, discs: Discs): void {
  const { context, look } = brush;
  const { positions, radii, colors, glow } = discs;
  gloss ??= makeGloss();
  for (let index = 0; index < discs.count; index++) {
    const at = look.camera.toScreen(positions[2 * index], positions[2 * index + 1]);
    const radius = Math.max(radii[index] * look.camera.scale, MIN_RADIUS);
    const [left, top, side] = [at.x - radius, at.y - radius, 2 * radius];
    if (left > look.width || top > look.height || left < -side || top < -side) continue;
    const lit = glow?.[index] ?? 0;
    const meeting = lit > 0 && discs.kind === "balls";
    const color = meeting ? GOLD : colorOf(colors, index);
    if (radius < SPECK_RADIUS) {
      context.fillStyle = color;
      context.fillRect(left, top, side, side);
      continue;
    }
    if (meeting) brush.ring(at, radius * 1.16, GOLD, radius / 12);
    else if (lit) brush.faded(lit / 600, () => brush.disc(at, 2 * radius, color));
    brush.disc(at, radius, color);
    context.drawImage(gloss, left, top, side, side);
  }
}
