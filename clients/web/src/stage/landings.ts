import type { Departure, Landed, Zone } from "ballworld";
import type { Board } from "./board";
import type { Effects } from "./effects";
import { chime } from "./sound";
import { brief } from "./strings";

const MAX_REMEMBERED = 256;

/**
 * Celebrates landings as playback reaches them. A page is sent only its own landings, so the
 * others are told from where a ball was last seen.
 */
export class Landings {
  readonly #zone: Zone;
  readonly #board: Board;
  readonly #effects: Effects;
  readonly #topPoints: number;
  /** The slots of balls that have landed on the server, and not yet on screen. */
  readonly #reported = new Map<number, number>();

  constructor(zone: Zone, board: Board, effects: Effects) {
    this.#zone = zone;
    this.#board = board;
    this.#effects = effects;
    this.#topPoints = zone.geometry.slots.reduce((top, { points }) => Math.max(top, points), 1);
  }

  report({ zone, ball, slot }: Landed): void {
    if (zone !== this.#zone.name) return;
    if (this.#reported.size >= MAX_REMEMBERED) this.#reported.clear();
    this.#reported.set(ball, slot);
  }

  celebrate(ball: Departure, own: boolean, sound: boolean, now: number): void {
    const { slots } = this.#zone.geometry;
    const reported = this.#reported.get(ball.id);
    this.#reported.delete(ball.id);
    const index = reported ?? slots.findIndex(({ x, width }) => ball.x < x + width);
    const slot = slots[index];
    // A ball that vanishes above the slots was settled at once by the host.
    if (!slot || ball.y < slot.y) return;
    this.#board.pulse(index, now);
    if (ball.owner === 0 || (slot.points === 0 && !slot.label)) return;
    const top = { x: slot.x + slot.width / 2, y: slot.y };
    const best = slot.points === this.#topPoints;
    const points = `${slot.points > 0 ? "+" : ""}${brief(slot.points)}`;
    const banner = own && this.#effects.claimBanner(now);
    if (banner || best) this.#effects.sparks(top, this.#board.colorOf(index));
    this.#effects.points(
      top,
      slot.points === 0 ? slot.label : banner ? `${points} ${slot.label}`.trim() : points,
      banner,
    );
    if (own && sound) chime(best);
  }
}
