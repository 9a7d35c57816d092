import type { Zone, ZoneView } from "ballworld";
import type { Brush } from "./brush";
import type { Point } from "./camera";
import { indexOf, positionOf } from "./owners";

export const UNITS_PER_METRE = 100;
/** An arrow reaches to where its ball would be after this long. Falling balls are faster. */
const ARROW_SECONDS = { level: 0.5, falling: 0.15 };
const MAX_ARROWS = 500;
const MAX_TRACE_POINTS = 2000;

/** Lines a metre apart, where they are far enough apart to help. */
export function paintGrid(brush: Brush, { width, height }: Zone): void {
  const { camera, palette, em } = brush.look;
  if (UNITS_PER_METRE * camera.scale < 2 * em) return;
  const rule = (x1: number, y1: number, x2: number, y2: number) =>
    brush.line([camera.toScreen(x1, y1), camera.toScreen(x2, y2)], palette.rail, 1);
  brush.faded(0.5, () => {
    for (let x = UNITS_PER_METRE; x < width; x += UNITS_PER_METRE) rule(x, 0, x, height);
    for (let y = UNITS_PER_METRE; y < height; y += UNITS_PER_METRE) rule(0, y, width, y);
  });
}

export function paintArrows(brush: Brush, view: ZoneView, zone: Zone): void {
  const { camera, palette, em } = brush.look;
  const seconds = zone.gravity ? ARROW_SECONDS.falling : ARROW_SECONDS.level;
  const { velocities } = view;
  if (!velocities) return;
  for (let index = 0; index < Math.min(view.count, MAX_ARROWS); index++) {
    const { x, y } = positionOf(view, index);
    const tip = camera.toScreen(
      x + velocities[2 * index] * seconds,
      y + velocities[2 * index + 1] * seconds,
    );
    brush.arrow(camera.toScreen(x, y), tip, palette.text, em / 4);
  }
}

/** One ball's path, which stays after the ball lands until another is dropped. */
export class Trace {
  #ball = 0;
  #own = false;
  #path: Point[] = [];
  /** The highest id seen: only later balls are traced, so that a path starts at the top. */
  #newest: number | undefined;

  advance(view: ZoneView, own: number[]): void {
    const last = view.count - 1;
    const isNew = (index = -1) => index >= 0 && view.ids[index] > (this.#newest ?? Infinity);
    const falling = indexOf(view, this.#ball) >= 0;
    if (isNew(own.at(-1)) && !(falling && this.#own))
      this.#start(view.ids[own[own.length - 1]], true);
    else if (isNew(last) && !falling && !this.#own) this.#start(view.ids[last], false);
    this.#newest = Math.max(this.#newest ?? 0, view.ids[last] ?? 0);

    const index = indexOf(view, this.#ball);
    if (index < 0 || this.#path.length >= MAX_TRACE_POINTS) return;
    const [here, before] = [positionOf(view, index), this.#path.at(-1)];
    if (here.x !== before?.x || here.y !== before.y) this.#path.push(here);
  }

  /** Where slow frames skipped a row of pegs, its turn is unknown and the line is dotted. */
  paint(brush: Brush, { geometry: { pegs } }: Zone): void {
    const { camera, palette, em } = brush.look;
    if (this.#path.length === 0) return;
    const row = pegs.length > 1 ? pegs[1].y - pegs[0].y : Infinity;
    const runs: Point[][] = [];
    for (const [index, { x, y }] of this.#path.entries()) {
      if (index === 0 || y - this.#path[index - 1].y > row) runs.push([]);
      runs[runs.length - 1].push(camera.toScreen(x, y));
    }
    if (runs.length > 1) brush.line(runs.flat(), palette["gold-deep"], em / 4, [0, em / 2]);
    for (const run of runs) {
      brush.line(run, palette["gold-deep"], em / 3);
      brush.line(run, palette.gold, em / 5);
    }
  }

  #start(ball: number, own: boolean): void {
    this.#ball = ball;
    this.#own = own;
    this.#path = [];
  }
}
