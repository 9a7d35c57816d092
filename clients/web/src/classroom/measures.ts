import type { Zone, ZoneView } from "ballworld";
import { UNITS_PER_METRE } from "../stage/aids";
import { sum } from "../stage/odds";

/** The radius of a solid ball of 1 kg. */
const KILOGRAM_RADIUS = 10;

/** The mean slot and the sample's standard deviation; NaN where there are too few balls. */
export function describe(counts: number[]): { total: number; mean: number; deviation: number } {
  const total = sum(counts);
  const mean = sum(counts.map((count, slot) => count * slot)) / total;
  const squares = sum(counts.map((count, slot) => count * (slot - mean) ** 2));
  return { total, mean, deviation: Math.sqrt(squares / (total - 1)) };
}

/** In joules, and kilogram metres a second. */
export interface Motion {
  kinetic: number;
  potential: number;
  momentumX: number;
  momentumY: number;
}

/** Null where the server sends no velocities. Height is measured from the floor. */
export function measureMotion(zone: Zone, view: ZoneView): Motion | null {
  const { count, velocities, positions, radii } = view;
  const motion = { kinetic: 0, potential: 0, momentumX: 0, momentumY: 0 };
  if (!velocities) return count === 0 ? motion : null;
  const gravity = (zone.gravity ?? 0) / UNITS_PER_METRE;
  for (let index = 0; index < count; index++) {
    const mass = zone.rule === "solid" ? (radii[index] / KILOGRAM_RADIUS) ** 2 : 1;
    const vx = velocities[2 * index] / UNITS_PER_METRE;
    const vy = velocities[2 * index + 1] / UNITS_PER_METRE;
    const height = (zone.height - radii[index] - positions[2 * index + 1]) / UNITS_PER_METRE;
    motion.kinetic += (mass * (vx * vx + vy * vy)) / 2;
    motion.potential += mass * gravity * height;
    motion.momentumX += mass * vx;
    motion.momentumY += mass * vy;
  }
  return motion;
}

export function formatMeasure(value: number): string {
  if (Number.isNaN(value)) return "–";
  const digits = Math.abs(value) < 100 ? 2 : 0;
  // Going through a number drops the sign of a value that rounds to zero.
  return Number(value.toFixed(digits)).toFixed(digits).replace("-", "−");
}
