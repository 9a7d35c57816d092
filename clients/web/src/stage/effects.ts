import type { Brush } from "./brush";
import type { Point } from "./camera";

interface Effect {
  start: number;
  lastsMs: number;
  /** `age` runs from 0 to 1. */
  paint: (brush: Brush, age: number) => void;
}

/** Past this many, other people's landings go uncelebrated. */
const CROWDED = 16;
const MAX_EFFECTS = 48;
/** More of one's own at once would hide each other and the board, so the rest are shown plain. */
const MAX_BANNERS = 2;
const BANNER_MS = 1500;
const SPARKS = 12;

const easeOut = (age: number) => 1 - (1 - age) ** 3;

/** Short-lived flourishes, at places in the zone. */
export class Effects {
  #effects: Effect[] = [];
  /** When the latest banners began. */
  #banners: number[] = [];
  #bannersShown = 0;

  get active(): boolean {
    return this.#effects.length > 0;
  }

  /** Answers a tap before the server can. */
  ripple(at: Point, radius: number, color: string): void {
    this.#add(450, (brush, age) => {
      const { camera, calm, em } = brush.look;
      const centre = camera.toScreen(at.x, at.y);
      const size = radius * camera.scale;
      brush.faded(0.6 - 1.5 * age, () => brush.disc(centre, size, color));
      const spread = calm ? em / 2 : 2 * em * easeOut(age);
      brush.faded(1 - age, () => brush.ring(centre, size + spread, color, 2.5));
    });
  }

  /** Takes a place for a banner, if one is free. */
  claimBanner(now: number): boolean {
    this.#banners = this.#banners.filter((start) => now - start < BANNER_MS);
    if (this.#banners.length === 0) this.#bannersShown = 0;
    if (this.#banners.length >= MAX_BANNERS) return false;
    this.#banners.push(now);
    return true;
  }

  points(at: Point, text: string, banner: boolean): void {
    if (!banner && this.#effects.length >= CROWDED) return;
    // Banners that are up together take turns at two heights.
    const lift = banner ? 2.5 * (this.#bannersShown++ % MAX_BANNERS) : 0;
    this.#add(banner ? BANNER_MS : 1000, (brush, age) => {
      const { camera, calm, em, palette } = brush.look;
      const { x, y } = camera.toScreen(at.x, at.y);
      const rise = em * (0.8 + lift + (calm ? 0 : (banner ? 4.5 : 3) * easeOut(age)));
      const size = (banner ? 1.45 : 1.15) * em;
      const maxWidth = camera.visible().width - size;
      const width = Math.min(brush.measure(text, size, 800), maxWidth) + size;
      const centre = { x: camera.keepInView(x, width), y: y - rise };
      const color = banner ? palette["on-gold"] : palette.text;
      brush.faded(Math.min(1, 4 * (1 - age)), () => {
        if (banner) brush.pill(centre, width, 1.6 * size, palette.gold);
        brush.text(text, centre, { size, color, weight: 800, halo: !banner, maxWidth });
      });
    });
  }

  sparks(at: Point, color: string): void {
    const twist = Math.random();
    this.#add(750, (brush, age) => {
      const { camera, calm, em, palette } = brush.look;
      if (calm) return;
      const { x, y } = camera.toScreen(at.x, at.y);
      for (let spark = 0; spark < SPARKS; spark++) {
        const angle = (Math.PI * (spark + twist)) / SPARKS;
        const reach = em * (2.5 + (spark % 3)) * easeOut(age);
        const where = {
          x: x + Math.cos(angle) * reach * 0.7,
          y: y - Math.sin(angle) * reach * 1.3 + 2 * em * age ** 2,
        };
        brush.disc(where, 0.28 * em * (1 - age), spark % 2 ? color : palette.gold);
      }
    });
  }

  paint(brush: Brush, now: number): void {
    this.#effects = this.#effects.filter(({ start, lastsMs }) => now - start < lastsMs);
    for (const { start, lastsMs, paint } of this.#effects) {
      paint(brush, Math.max(now - start, 0) / lastsMs);
    }
  }

  #add(lastsMs: number, paint: Effect["paint"]): void {
    this.#effects = [...this.#effects, { start: performance.now(), lastsMs, paint }].slice(
      -MAX_EFFECTS,
    );
  }
}
