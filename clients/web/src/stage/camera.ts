import type { Zone } from "ballworld";

export interface Point {
  x: number;
  y: number;
}

export interface Rect extends Point {
  width: number;
  height: number;
}

export const clamp = (value: number, low: number, high: number) =>
  Math.min(Math.max(value, low), high);

/** A longer side, or a wide board, can be zoomed if its balls have a smaller radius on screen. */
const BIG_SIDE = 800;
const LEGIBLE_RADIUS = 5;
const CLOSEST_RADIUS = 24;
/** How much larger a sideways picture must be to be worth turning. */
const TURN_GAIN = 1.3;

/** Maps one zone's units to the CSS pixels of its stage. */
export class Camera {
  /** The point of the zone in the middle of the window. */
  x: number;
  y: number;
  /** 1 shows the whole zone. */
  zoom = 1;
  /** A quarter turn clockwise, to fill an upright phone with a zone that has no up or down. */
  turned = false;
  /** Rises with every change. */
  version = 0;
  readonly #zone: Zone;
  #window: Rect = { x: 0, y: 0, width: 1, height: 1 };
  #fit = 1;

  constructor(zone: Zone) {
    this.#zone = zone;
    this.x = zone.width / 2;
    this.y = zone.height / 2;
  }

  /** CSS pixels to a unit. */
  get scale(): number {
    return this.#fit * this.zoom;
  }

  get zoomable(): boolean {
    const { width, height, radius, board } = this.#zone;
    const big = Math.max(width, height) > BIG_SIDE || (board !== undefined && width > height);
    return big && this.#fit * radius[1] < LEGIBLE_RADIUS;
  }

  /** The zoom at which the zone's balls have this radius on screen. */
  zoomFor(radius: number): number {
    return Math.max(1, radius / (this.#fit * this.#zone.radius[1]));
  }

  /** Sets the part of the stage that shows the zone. */
  frame(window: Rect): void {
    const { width, height, rule } = this.#zone;
    const upright = Math.min(window.width / width, window.height / height);
    const sideways = Math.min(window.width / height, window.height / width);
    this.turned = (rule === "spring" || rule === "encounter") && sideways > upright * TURN_GAIN;
    this.#fit = this.turned ? sideways : upright;
    this.#window = window;
    this.version++;
    this.look(this, this.zoom);
  }

  /** Moves as near to `centre` and `zoom` as the zone's edges allow. */
  look(centre: Point, zoom: number): void {
    const before = { x: this.x, y: this.y, zoom: this.zoom };
    this.zoom = this.zoomable ? clamp(zoom, 1, this.zoomFor(CLOSEST_RADIUS)) : 1;
    const { width, height } = this.#window;
    const inside = (value: number, pixels: number, side: number) => {
      const half = Math.min(pixels / this.scale, side) / 2;
      return clamp(value, half, side - half);
    };
    this.x = inside(centre.x, this.turned ? height : width, this.#zone.width);
    this.y = inside(centre.y, this.turned ? width : height, this.#zone.height);
    if (this.x !== before.x || this.y !== before.y || this.zoom !== before.zoom) this.version++;
  }

  /** Zooms by `factor`, and brings what was under screen point `from` to `to`. */
  drag(from: Point, to: Point, factor = 1): void {
    const held = this.toWorld(from);
    this.look(this, this.zoom * factor);
    const under = this.toWorld(to);
    this.look({ x: this.x + held.x - under.x, y: this.y + held.y - under.y }, this.zoom);
  }

  /** Zooms about the middle of the window. */
  zoomBy(factor: number): void {
    this.look(this, this.zoom * factor);
  }

  toScreen(x: number, y: number): Point {
    const across = (x - this.x) * this.scale;
    const down = (y - this.y) * this.scale;
    const window = this.#window;
    return {
      x: window.x + window.width / 2 + (this.turned ? -down : across),
      y: window.y + window.height / 2 + (this.turned ? across : down),
    };
  }

  toWorld({ x, y }: Point): Point {
    const window = this.#window;
    const across = (x - window.x - window.width / 2) / this.scale;
    const down = (y - window.y - window.height / 2) / this.scale;
    return {
      x: this.x + (this.turned ? down : across),
      y: this.y + (this.turned ? -across : down),
    };
  }

  /** The nearest screen x at which something this wide, centred there, is wholly in view. */
  keepInView(x: number, width: number): number {
    const panel = this.visible();
    return clamp(x, panel.x + width / 2, panel.x + panel.width - width / 2);
  }

  /** Where the zone is on screen, cut to the window. */
  visible(): Rect {
    const window = this.#window;
    const { width: wide, height: high } = this.#zone;
    const width = Math.min((this.turned ? high : wide) * this.scale, window.width);
    const height = Math.min((this.turned ? wide : high) * this.scale, window.height);
    const x = window.x + (window.width - width) / 2;
    return { x, y: window.y + (window.height - height) / 2, width, height };
  }
}
