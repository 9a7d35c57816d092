import type { Zone } from "../wire/index.js";

const MAX_CELLS = 2 ** 20;

/** Bends straight paths round pegs, for snapshots too far apart to show each bounce. */
export class PegGrid {
  readonly #cell: number;
  readonly #columns: number;
  /** For each cell, the pegs that a ball in it could touch. */
  readonly #near = new Map<number, Zone["geometry"]["pegs"]>();

  constructor({ width, height, radius, geometry }: Zone) {
    const reach = radius[1];
    this.#cell = Math.max(4 * reach, Math.sqrt((width * height) / MAX_CELLS));
    this.#columns = Math.ceil(width / this.#cell) + 1;
    const cellOf = (at: number) => Math.max(0, Math.floor(at / this.#cell));
    for (const peg of geometry.pegs) {
      const span = peg.radius + reach;
      for (let row = cellOf(peg.y - span); row <= cellOf(peg.y + span); row++) {
        for (let column = cellOf(peg.x - span); column <= cellOf(peg.x + span); column++) {
          const key = row * this.#columns + column;
          const pegs = this.#near.get(key);
          if (pegs) pegs.push(peg);
          else this.#near.set(key, [peg]);
        }
      }
    }
  }

  pushOut(positions: Float32Array, radii: Float32Array): void {
    for (let i = 0; i < radii.length; i++) {
      const x = positions[2 * i];
      const y = positions[2 * i + 1];
      const key = Math.floor(y / this.#cell) * this.#columns + Math.floor(x / this.#cell);
      for (const peg of this.#near.get(key) ?? []) {
        const clear = peg.radius + radii[i];
        const distance = Math.sqrt((x - peg.x) ** 2 + (y - peg.y) ** 2);
        if (distance >= clear) continue;
        positions[2 * i] = peg.x + (distance ? (x - peg.x) / distance : 1) * clear;
        positions[2 * i + 1] = peg.y + (distance ? (y - peg.y) / distance : 0) * clear;
      }
    }
  }
}
