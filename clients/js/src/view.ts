/** A ball that left its zone, or landed and was recycled, where it was last seen. */
export interface Departure {
  id: number;
  owner: number;
  x: number;
  y: number;
}

/** One zone at one moment, in rising id order. Its arrays are read-only, until the next `view()`. */
export interface ZoneView {
  name: string;
  count: number;
  /** Changes when `ids`, `radii`, `colors` and `owners` do: upload those only then. */
  roster: number;
  ids: Float64Array;
  radii: Float32Array;
  /** Red, green, blue and 255 for each ball. */
  colors: Uint8Array;
  /** Player ids; 0 is nobody. */
  owners: Float64Array;
  /** x and y for each ball. */
  positions: Float32Array;
  /** 1 for a meeting ball, or else 0. Null where the zone's rule has no meetings. */
  meeting: Uint8Array | null;
  /** vx and vy for each ball, in units a second. Null unless subscribed to and sent. */
  velocities: Float32Array | null;
  /** Indices into `geometry.pegs`, hit since the last `view()`. */
  pegHits: number[];
  /** Since the last `view()`; at most 256. */
  departed: Departure[];
}

export interface WorldView {
  /** The tick shown, with a fraction. */
  tick: number;
  /** How far playback is behind the newest snapshot. */
  delayMs: number;
  /** False when this is the same picture as the last `view()` gave. */
  changed: boolean;
  /** Whether there is more to play even if no other snapshot comes. */
  playing: boolean;
  /** By name: the zones subscribed to, each from its first snapshot on. */
  zones: Map<string, ZoneView>;
}
