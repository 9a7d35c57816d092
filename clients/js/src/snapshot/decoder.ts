// Binary snapshots, as docs/protocol.md lays them out.
import { decompress } from "fzstd";
import { readMisses, takeSteps } from "./motion.js";
import { malformed, Reader, unzigzag } from "./reader.js";
import { countBelow, erase, splice } from "./splice.js";

const FORMAT_VERSION = 1;
const KEYFRAME = 1;
const VELOCITIES = 2;
const COMPRESSED = 128;
const POSITION_SCALE = 4;
const RADIUS_SCALE = 64;
const VELOCITY_SCALE = 256;
const NONE = new Float64Array(0);

/** What never changes about a zone's balls, in rising id order. */
export interface Roster {
  ids: Float64Array;
  radii: Float32Array;
  /** Red, green, blue and 255 for each ball. */
  colors: Uint8Array;
  owners: Float64Array;
}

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

const rosterOf = (ids: Float64Array): Roster => ({
  ids,
  radii: new Float32Array(ids.length),
  colors: new Uint8Array(4 * ids.length),
  owners: new Float64Array(ids.length),
});

function readRoster(reader: Reader, ids: Float64Array): Roster {
  const roster = rosterOf(ids);
  const colors = new DataView(roster.colors.buffer);
  for (let i = 0; i < ids.length; i++) roster.radii[i] = reader.varint() / RADIUS_SCALE;
  for (let i = 0; i < ids.length; i++) colors.setInt32(4 * i, (reader.varint() << 8) | 255);
  for (let i = 0; i < ids.length; i++) roster.owners[i] = reader.varint();
  return roster;
}

/** A column of x and a column of y, as pairs. */
function readPairs(reader: Reader, count: number): Int32Array {
  const pairs = new Int32Array(2 * count);
  for (const axis of [0, 1]) {
    for (let i = axis; i < pairs.length; i += 2) pairs[i] = unzigzag(reader.varint());
  }
  return pairs;
}

function dequantize(quanta: Int32Array, scale: number): Float32Array {
  const values = new Float32Array(quanta.length);
  const unit = 1 / scale;
  for (let i = 0; i < quanta.length; i++) values[i] = quanta[i] * unit;
  return values;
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

class ZoneDecoder {
  #roster = rosterOf(NONE);
  #quanta: Int32Array = new Int32Array(0);
  #steps: Int32Array = new Int32Array(0);
  #positions: Float32Array = new Float32Array(0);

  read(zone: number, reader: Reader): Frame {
    const removed = reader.rising(this.#roster.ids.length);
    this.#quanta = erase(this.#quanta, 2, removed);
    this.#steps = erase(this.#steps, 2, removed);
    readMisses(reader, this.#steps);
    const moved = takeSteps(this.#quanta, this.#steps);
    const added = reader.rising(2 ** 53);
    const rosterChanged = removed.length + added.length > 0;
    if (rosterChanged) this.#changeRoster(reader, removed, readRoster(reader, added));
    if (rosterChanged || moved) this.#positions = dequantize(this.#quanta, POSITION_SCALE);
    return {
      zone,
      roster: this.#roster,
      positions: this.#positions,
      velocities: null,
      pegHits: reader.rising(2 ** 32),
      meeting: readMeetings(reader, this.#roster.ids.length),
    };
  }

  #changeRoster(reader: Reader, removed: Float64Array, added: Roster): void {
    const { ids, radii, colors, owners } = this.#roster;
    const places = added.ids.map((id, k) => {
      const earlier = countBelow(ids, id);
      return earlier - countBelow(removed, earlier) + k;
    });
    this.#roster = {
      ids: splice(ids, 1, removed, places, added.ids),
      radii: splice(radii, 1, removed, places, added.radii),
      colors: splice(colors, 4, removed, places, added.colors),
      owners: splice(owners, 1, removed, places, added.owners),
    };
    if (places.length === 0) return;
    this.#quanta = splice(this.#quanta, 2, NONE, places, readPairs(reader, places.length));
    this.#steps = splice(this.#steps, 2, NONE, places, readPairs(reader, places.length));
  }
}

/** Reads one connection's binary messages, in order. After it throws, start a new one. */
export class SnapshotDecoder {
  readonly #zones = new Map<number, ZoneDecoder>();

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
        frame.velocities = dequantize(readPairs(payload, count), VELOCITY_SCALE);
        continue;
      }
      if (kind === KEYFRAME) this.#zones.set(zone, new ZoneDecoder());
      const decoder = this.#zones.get(zone);
      if (!decoder) throw malformed("a zone has had no keyframe");
      frames.push(decoder.read(zone, payload));
    }
    return { tick, frames };
  }
}
