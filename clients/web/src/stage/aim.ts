import type { Drop, Spawn, Zone } from "ballworld";
import type { Brush } from "./brush";
import { clamp, type Point } from "./camera";

/** A throw covers the length of its drag in this long. */
const THROW_SECONDS = 0.3;
/** Just under the most that the server takes, so that rounding cannot pass it. */
const MAX_THROW_SPEED = 2990;

/** Where the viewer's next ball would enter, and how it would be thrown. */
export class Aim {
  /** In the zone's units, like `pull`. */
  at: Point;
  /** The far end of a drag. */
  pull: Point | null = null;
  /** A pointer is over the stage, or the keyboard is in use. */
  active = false;
  readonly radius: number;
  readonly #zone: Zone;

  constructor(zone: Zone) {
    this.#zone = zone;
    this.radius = (zone.radius[0] + zone.radius[1]) / 2;
    this.at = { x: zone.width / 2, y: zone.geometry.mouth?.y ?? zone.height / 2 };
  }

  moveTo({ x, y }: Point): void {
    const { width, height, board, geometry } = this.#zone;
    const { mouth } = geometry;
    if (!mouth) this.at = { x: clamp(x, 0, width), y: clamp(y, 0, height) };
    else if ((board?.aim ?? "free") === "free") {
      this.at = { x: clamp(x, mouth.left, mouth.right), y: mouth.y };
    }
  }

  command(): Drop | Spawn {
    const { name: zone, geometry } = this.#zone;
    const { at, pull } = this;
    if (geometry.mouth) return { type: "drop", zone, x: at.x };
    if (!pull) return { type: "spawn", zone, ...at };
    const [dx, dy] = [pull.x - at.x, pull.y - at.y];
    const rate = Math.min(1 / THROW_SECONDS, MAX_THROW_SPEED / Math.hypot(dx, dy));
    return { type: "spawn", zone, ...at, vx: dx * rate, vy: dy * rate };
  }

  paint(brush: Brush, color: string): void {
    const { camera, palette, em } = brush.look;
    const { mouth, pegs } = this.#zone.geometry;
    if (!mouth && !this.active) return;
    const at = camera.toScreen(this.at.x, this.at.y);
    const radius = Math.max(this.radius * camera.scale, 3);
    const dots = [0, em * 0.55];
    brush.faded(this.active ? 1 : 0.55, () => {
      if (mouth) {
        const rail = [mouth.left, mouth.right].map((x) => camera.toScreen(x, mouth.y));
        const aim = this.#zone.board?.aim;
        if (aim !== "centre") brush.faded(0.18, () => brush.line(rail, palette.accent, 2 * radius));
        if (aim === "random") return;
        const foot = camera.toScreen(this.at.x, (pegs[0]?.y ?? mouth.y) - 2 * this.radius);
        if (foot.y > at.y + radius + em) {
          brush.line([{ x: at.x, y: at.y + radius + em * 0.6 }, foot], palette.muted, em / 5, dots);
        }
      }
      brush.faded(0.55, () => brush.disc(at, radius, color));
      brush.ring(at, radius, color, 2);
      if (this.pull)
        brush.arrow(at, camera.toScreen(this.pull.x, this.pull.y), palette.text, em / 3.5);
    });
  }
}
