import type { ZoneView } from "ballworld";
import type { Camera, Point } from "./camera";
import { indexOf, positionOf } from "./owners";

/** The largest balls' radius on screen, as a share of the picture's height, at either extreme. */
const CLOSE = 1 / 64;
const FAR = 1 / 150;
const ZOOM_CYCLE_MS = 60_000;
/** In picture heights a second: slower than the balls, so that the eye stays with them. */
const DRIFT_SPEED = 0.03;
const DRIFT_TURN_MS = 180_000;
/** How long the camera stays with a ball that a player has added, and how softly it gets there. */
const VISIT_MS = 8000;
const EASE_MS = 700;

/** Shows a room a crowd from close by: it drifts, zooms in and out, and visits players' new balls. */
export class Tour {
  readonly #camera: Camera;
  #timeMs = 0;
  #visit = { id: -1, untilMs: 0 };
  #roster = 0;

  constructor(camera: Camera) {
    this.#camera = camera;
  }

  /** With no time elapsed, this holds the opening shot. */
  advance(view: ZoneView, elapsedMs: number): void {
    const camera = this.#camera;
    this.#timeMs += elapsedMs;
    const { height } = camera.visible();
    const farness = (1 - Math.cos((2 * Math.PI * this.#timeMs) / ZOOM_CYCLE_MS)) / 2;
    const zoom = camera.zoomFor(height * CLOSE * (FAR / CLOSE) ** farness);
    const ball = this.#visited(view);
    const way = ball
      ? this.#towards(ball, elapsedMs)
      : this.#drift((DRIFT_SPEED * height * elapsedMs) / 1000 / camera.scale);
    camera.look({ x: camera.x + way.x, y: camera.y + way.y }, zoom);
  }

  #towards(ball: Point, elapsedMs: number): Point {
    const share = 1 - Math.exp(-elapsedMs / EASE_MS);
    return { x: (ball.x - this.#camera.x) * share, y: (ball.y - this.#camera.y) * share };
  }

  #drift(distance: number): Point {
    const heading = (2 * Math.PI * this.#timeMs) / DRIFT_TURN_MS;
    return { x: distance * Math.cos(heading), y: distance * Math.sin(heading) };
  }

  #visited(view: ZoneView): Point | undefined {
    if (this.#timeMs >= this.#visit.untilMs && view.roster !== this.#roster) {
      this.#roster = view.roster;
      let newest = view.count - 1;
      while (newest >= 0 && view.owners[newest] === 0) newest--;
      if (view.ids[newest] > this.#visit.id) {
        this.#visit = { id: view.ids[newest], untilMs: this.#timeMs + VISIT_MS };
      }
    }
    const index = this.#timeMs < this.#visit.untilMs ? indexOf(view, this.#visit.id) : -1;
    return index < 0 ? undefined : positionOf(view, index);
  }
}
