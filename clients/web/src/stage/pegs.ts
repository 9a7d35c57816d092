import type { Geometry } from "ballworld";
import type { Discs } from "./discs";

const GLOW_MS = 450;

/** A zone's pegs, which light when hit and then fade. */
export class Pegs implements Discs {
  readonly kind = "pegs";
  readonly roster = 0;
  readonly count: number;
  readonly positions: Float32Array;
  readonly radii: Float32Array;
  readonly colors: Uint8Array;
  readonly glow: Uint8Array;
  readonly #hitAt = new Map<number, number>();

  constructor({ pegs }: Geometry) {
    this.count = pegs.length;
    this.positions = new Float32Array(2 * this.count);
    this.radii = new Float32Array(this.count);
    this.colors = new Uint8Array(4 * this.count);
    this.glow = new Uint8Array(this.count);
    const colors = new DataView(this.colors.buffer);
    pegs.forEach(({ x, y, radius, color }, index) => {
      this.positions[2 * index] = x;
      this.positions[2 * index + 1] = y;
      this.radii[index] = radius;
      colors.setUint32(4 * index, Number.parseInt(`${color.slice(1)}ff`, 16));
    });
  }

  /** Returns whether any peg's light changed. */
  advance(hits: number[], now: number): boolean {
    for (const peg of hits) this.#hitAt.set(peg, now);
    const changed = this.#hitAt.size > 0;
    this.#hitAt.forEach((time, peg) => {
      const left = Math.max(1 - (now - time) / GLOW_MS, 0);
      this.glow[peg] = 255 * left;
      if (left === 0) this.#hitAt.delete(peg);
    });
    return changed;
  }
}
