import type { Slot, Zone } from "ballworld";
import type { Brush } from "./brush";
import { paintCabinet, paintFinishLine, paintWalls } from "./cabinet";
import type { Point, Rect } from "./camera";
import { sum } from "./odds";
import { brief, percent } from "./strings";

/** From the least points to the most. Dark text reads on all of them. */
const PRIZE_COLORS = ["#6cc5ff", "#a99bff", "#ff8fc2", "#ff9f5a", "#ffc933"];
const PRIZE_TEXT = "#1b1530";
const HISTOGRAM_COLOR = "#5b8cff";
const EASE_MS = 120;
const PULSE_MS = 500;
/** Smaller text is left out, in CSS pixels. */
const MIN_TEXT = 5.5;

const fading = (start: number, now: number) => Math.max(1 - (now - start) / PULSE_MS, 0);

/** Everything behind the balls but the pegs: walls, slots, the histogram and the odds. */
export class Board {
  readonly #zone: Zone;
  readonly #colors: string[];
  readonly #hasPrizes: boolean;
  readonly #pulses = new Map<number, number>();
  #counts: number[] = [];
  #odds: number[] | undefined;
  /** Heights from 0 to 1 of the bars and then the odds marks: wanted, and on screen. */
  #targets: number[] = [];
  #heights: number[] = [];

  constructor(zone: Zone) {
    const { slots } = zone.geometry;
    const values = [...new Set(slots.map(({ points }) => points))].sort((a, b) => a - b);
    const step = (PRIZE_COLORS.length - 1) / Math.max(values.length - 1, 1);
    this.#zone = zone;
    this.#hasPrizes = slots.some(({ points, label }) => points !== 0 || label !== "");
    this.#colors = slots.map(({ points }) =>
      this.#hasPrizes ? PRIZE_COLORS[Math.round(values.indexOf(points) * step)] : HISTOGRAM_COLOR,
    );
  }

  colorOf(slot: number): string {
    return this.#colors[slot];
  }

  /** Returns whether they are new. Bars and odds share a scale, and meet as drops add up. */
  setFigures(counts: number[], odds: number[] | undefined): boolean {
    if (odds === this.#odds && counts.every((count, slot) => count === this.#counts[slot]))
      return false;
    const total = sum(counts) || 1;
    const shares = [...counts.map((count) => count / total), ...(odds ?? [])];
    const top = shares.reduce((most, share) => Math.max(most, share), 0) || 1;
    this.#counts = counts;
    this.#odds = odds;
    this.#targets = shares.map((share) => share / top);
    return true;
  }

  pulse(slot: number, now: number): void {
    if (this.#hasPrizes) this.#pulses.set(slot, now);
  }

  /** Returns whether the board looks different for it. */
  advance(now: number, elapsedMs: number, calm: boolean): boolean {
    let changed = this.#pulses.size > 0;
    for (const [slot, start] of this.#pulses) if (now - start > PULSE_MS) this.#pulses.delete(slot);
    const keep = calm ? 0 : Math.exp(-elapsedMs / EASE_MS);
    this.#heights = this.#targets.map((target, index) => {
      const gap = (this.#heights[index] ?? target) - target;
      changed ||= gap !== 0;
      return Math.abs(gap) < 0.004 ? target : target + gap * keep;
    });
    return changed;
  }

  /** On a raffle's board the slots count for nothing, so they become a finish line. */
  paint(brush: Brush, now: number, raffle: boolean): void {
    const { camera, width, transparent } = brush.look;
    const { geometry, board } = this.#zone;
    const { slots } = geometry;
    if (board && !transparent) {
      paintCabinet(brush, geometry, fading(Math.max(...this.#pulses.values()), now));
    }
    const marks: Point[] = [];
    const labels: (() => void)[] = [];
    slots.forEach((slot, index) => {
      const at = camera.toScreen(slot.x, slot.y);
      const area = { ...at, width: slot.width * camera.scale, height: slot.height * camera.scale };
      if (raffle || area.x > width + area.width || area.x < -2 * area.width) return;
      const mark = this.#paintSlot(brush, slot, index, area, now, labels);
      if (mark) marks.push(mark);
    });
    if (raffle) paintFinishLine(brush, geometry);
    paintWalls(brush, geometry, this.#zone.width / 2);
    this.#paintOdds(brush, marks);
    for (const paint of labels) paint();
  }

  /** Returns where the slot's odds mark belongs. A label that goes over it joins `labels`. */
  #paintSlot(
    brush: Brush,
    slot: Slot,
    index: number,
    area: Rect,
    now: number,
    labels: (() => void)[],
  ): Point | undefined {
    const { palette, em, calm, transparent } = brush.look;
    const color = this.#colors[index];
    const pulse = fading(this.#pulses.get(index) ?? -Infinity, now);
    const gap = area.width * 0.09;
    const [left, width, middle] = [area.x + gap, area.width - 2 * gap, area.x + area.width / 2];
    const corner = width / 5;
    const size = Math.min(width * 0.46, 1.1 * em);
    const bottom = area.y + area.height;
    const plate = this.#hasPrizes ? Math.min(width * 0.95, area.height * 0.3) : 0;
    const floor = bottom - plate - (plate ? gap / 2 : 0);
    const room = Math.max(floor - area.y - 2.2 * size, 1);
    const write = (text: string, y: number, color: string, textSize = size, weight = 700) => {
      if (textSize < MIN_TEXT) return;
      const halo = transparent && color !== PRIZE_TEXT;
      brush.text(text, { x: middle, y }, { size: textSize, color, weight, halo, maxWidth: width });
    };

    const wash = (plate && !palette.dark ? 0.14 : 0.06) + 0.45 * pulse;
    brush.faded(wash, () => brush.box(left, area.y, width, area.height, corner, color));
    const count = this.#counts[index] ?? 0;
    if (count > 0) {
      const bar = Math.max(room * this.#heights[index], 1.5);
      brush.faded(plate ? 0.7 : 0.9, () => brush.box(left, floor - bar, width, bar, corner, color));
    }
    write(brief(count), area.y + size, count > 0 ? palette.text : palette.muted, size * 0.95);

    if (plate) {
      const top = bottom - plate + (calm ? 0 : Math.sin(pulse * Math.PI) * plate * 0.15);
      brush.box(left, top, width, plate, corner, color);
      const labelSize = plate * 0.3;
      const fits = labelSize >= MIN_TEXT && brush.measure(slot.label, labelSize) < width * 1.1;
      const stacked = slot.label !== "" && fits;
      if (stacked) write(slot.label, top + plate * 0.76, PRIZE_TEXT, labelSize, 600);
      else if (size >= MIN_TEXT) {
        labels.push(() => paintLabel(brush, slot.label, { x: middle, y: floor }, size, room));
      }
      write(
        brief(slot.points),
        top + plate * (stacked ? 0.36 : 0.53),
        PRIZE_TEXT,
        plate * 0.44,
        800,
      );
    }

    if (!this.#odds) return undefined;
    const caption = this.#zone.rule === "galton" ? String(index) : percent(this.#odds[index]);
    write(caption, bottom + em, palette.caption, Math.min(size * (plate ? 0.85 : 1.3), em), 600);
    return { x: middle, y: floor - room * this.#heights[this.#counts.length + index] };
  }

  #paintOdds(brush: Brush, marks: Point[]): void {
    const { palette, em, camera } = brush.look;
    const slotWidth = (this.#zone.geometry.slots[0]?.width ?? 0) * camera.scale;
    const radius = Math.min(em * 0.26, slotWidth / 5);
    const strength = this.#hasPrizes ? 0.3 : 0.85;
    brush.faded(strength, () => brush.line(marks, palette.text, radius / 2));
    for (const mark of marks) {
      brush.disc(mark, radius, palette.board);
      brush.ring(mark, radius, palette.text, radius / 2);
    }
  }
}

/** Reads upwards from `foot`, since slots are narrow and prizes' names are not. */
function paintLabel(brush: Brush, label: string, foot: Point, size: number, room: number): void {
  const { context } = brush;
  context.save();
  context.translate(foot.x, foot.y - size / 2);
  context.rotate(-Math.PI / 2);
  context.textAlign = "left";
  const color = brush.look.palette.text;
  brush.text(label, { x: 0, y: 0 }, { size, color, halo: true, maxWidth: room });
  context.restore();
}
