// Scene files, and scenes as the server fills them in.

/** `#rrggbb`. */
export type Color = string;
export type Rule = "encounter" | "spring" | "solid" | "galton";

export interface Peg {
  x: number;
  y: number;
  radius: number;
  color?: Color;
}

export interface Prize {
  points: number;
  label?: string;
}

export interface Board {
  rows?: number;
  columns?: number;
  spacing?: number;
  peg_radius?: number;
  recycle?: boolean;
  aim?: "free" | "centre" | "random";
  slots?: Prize[];
}

export interface PlacedBall {
  x: number;
  y: number;
  vx?: number;
  vy?: number;
  radius?: number;
  color?: Color;
}

export interface ZoneFile {
  name: string;
  rule: Rule;
  width: number;
  height: number;
  max_balls?: number;
  count?: number;
  radius?: [number, number];
  speed?: [number, number];
  balls?: PlacedBall[];
  gravity?: number;
  restitution?: number;
  pegs?: Peg[];
  board?: Board;
  spring?: number;
  bounce?: number;
  friction?: number;
  min_speed?: number;
  rows?: number;
  p?: number;
}

export interface SceneFile {
  name?: string;
  zones: ZoneFile[];
}

/** A straight piece of divider or board side, with round ends. */
export interface Wall {
  x1: number;
  y1: number;
  x2: number;
  y2: number;
  radius: number;
}

/** A slot's rectangle, from its top left corner. */
export interface Slot {
  x: number;
  y: number;
  width: number;
  height: number;
  points: number;
  label: string;
}

export interface Geometry {
  /** Peg hits in snapshots are indices into this list. */
  pegs: Required<Peg>[];
  walls: Wall[];
  slots: Slot[];
  /** Where drops enter. Only on a zone that takes drops. */
  mouth?: { left: number; right: number; y: number };
}

/** A zone with its defaults filled in. Without `geometry` it is a valid `ZoneFile`. */
export interface Zone extends ZoneFile {
  radius: [number, number];
  max_balls: number;
  geometry: Geometry;
}

export interface Scene {
  name: string;
  zones: Zone[];
}
