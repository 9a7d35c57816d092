// Binary snapshots, as docs/protocol.md lays them out.
import { decompress } from "fzstd";
import { type Added, Balls, type Roster } from "./balls.js";
import { readMisses } from "./misses.js";
import { malformed, Reader, unzigzag } from "./reader.js";

const FORMAT_VERSION = 1;
const KEYFRAME = 1;
const VELOCITIES = 2;
const COMPRESSED = 128;
const RADIUS_SCALE = 64;
const VELOCITY_SCALE = 256;

/** One zone at one tick. Frames share what has not changed, so treat them as read-only. */
export interface Frame {
  zone: number;
  roster: Roster;
  /** x and y for each ball. */
  positions: Float32Array;
  velocities: Float32Array | null;
  meeting: Uint8Array | null;
  pegHits: Float64Array;
}

function readAdded(reader: Reader): Added {
  const ids = reader.rising(2 ** 53);
  const count = ids.length;
  const radii = new Float32Array(count);
  const colors = new Uint8Array(4 * count);
  const owners = new Float64Array(count);
  const rgba = new DataView(colors.buffer);
  for (let i = 0; i < count; i++) radii[i] = reader.varint() / RADIUS_SCALE;
  for (let i = 0; i < count; i++) rgba.setInt32(4 * i, (reader.varint() << 8) | 255);
  for (let i = 0; i < count; i++) owners[i] = reader.varint();
  const quanta = readPairs(reader, count);
  return { ids, radii, colors, owners, quanta, steps: readPairs(reader, count) };
}

/** A column of x and a column of y, as pairs. */
function readPairs(reader: Reader, count: number): Int32Array {
  const pairs = new Int32Array(2 * count);
  for (let axis = 0; axis < 2; axis++) {
    for (let i = axis; i < pairs.length; i += 2) pairs[i] = unzigzag(reader.varint());
  }
  return pairs;
}

function readVelocities(reader: Reader, count: number): Float32Array {
  return new Float32Array(readPairs(reader, count)).map((value) => value / VELOCITY_SCALE);
}

function readMeetings(reader: Reader, balls: number): Uint8Array | null {
  const count = reader.varint();
  if (count === 0) return null;
  if (count !== balls) throw malformed("meeting flags do not match the balls");
  const flags = reader.take(Math.ceil(count / 8));
  const meeting = new Uint8Array(count);
  for (let i = 0; i < count; i++) meeting[i] = (flags[i >> 3] >> (i & 7)) & 1;
  return meeting;
}

function readFrame(reader: Reader, zone: number, balls: Balls): Frame {
  balls.remove(reader.rising(balls.count));
  readMisses(reader, balls.steps);
  balls.add(readAdded(reader));
  return {
    zone,
    roster: balls.roster,
    positions: balls.move(),
    velocities: null,
    pegHits: reader.rising(2 ** 32),
    meeting: readMeetings(reader, balls.count),
  };
}

/** Reads one connection's binary messages, in order. After it throws, start a new one. */
export class SnapshotDecoder {
  readonly #zones = new Map<number, Balls>();

  decode(message: Uint8Array): { tick: number; frames: Frame[] } {
    const reader = new Reader(message);
    if (reader.byte() !== FORMAT_VERSION) throw malformed("its format is not known");
    const tick = reader.varint();
    const frames: Frame[] = [];
    while (!reader.done) {
      const zone = reader.varint();
      const flags = reader.byte();
      const body = reader.take(reader.varint());
      const kind = flags & ~COMPRESSED;
      if (kind > VELOCITIES) continue;
      const payload = new Reader(flags & COMPRESSED ? decompress(body) : body);
      if (kind === VELOCITIES) {
        const frame = frames.at(-1);
        const count = payload.varint();
        if (frame?.zone !== zone || count !== frame.roster.ids.length) {
          throw malformed("velocities do not match the balls");
        }
        frame.velocities = readVelocities(payload, count);
        continue;
      }
      if (kind === KEYFRAME) this.#zones.set(zone, new Balls());
      const balls = this.#zones.get(zone);
      if (!balls) throw malformed("a zone has had no keyframe");
      frames.push(readFrame(payload, zone, balls));
    }
    return { tick, frames };
  }
}
