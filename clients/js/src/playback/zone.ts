import type { Roster } from "../snapshot/balls.js";
import type { Frame } from "../snapshot/decoder.js";
import type { Departure, ZoneView } from "../view.js";
import type { Zone } from "../wire/index.js";
import { PegGrid } from "./pegs.js";

const MAX_DEPARTURES = 256;
/** Between snapshots further apart than this, a straight line cuts visibly into pegs. */
const STRAIGHT_TICKS = 2;
/** Past these, the path is anyone's guess, so balls wait and then jump. */
const MAX_TICKS_AMONG_PEGS = 15;
const MAX_TICKS = 60;

/** The way from one frame to the next, for the balls of the first. */
interface Leg {
  from: Frame;
  to: Frame;
  /** A ball that departs stays where it was. */
  ends: Float32Array;
  departed: Departure[];
}

let rosterSerial = 0;

/** Memory used again, since fresh pages cost more than the sums that fill them. */
class Scratch {
  #floats = new Float32Array(0);

  take(size: number): Float32Array {
    if (this.#floats.length < size) this.#floats = new Float32Array(Math.ceil(size * 1.25));
    return this.#floats.subarray(0, size);
  }
}

/** Turns one zone's frames into the pictures between them. */
export class ZonePlayer {
  readonly #zone: Zone;
  /** A ball that rises by more than this between snapshots has been recycled. */
  readonly #recycleRise: number;
  #pegs: PegGrid | undefined;
  #leg: Leg | undefined;
  readonly #positions = new Scratch();
  readonly #ends = new Scratch();
  #pegHits: number[] = [];
  #departed: Departure[] = [];
  #roster: Roster | undefined;
  #rosterSerial = 0;
  #shown: { start: Float32Array; share: number } | undefined;

  constructor(zone: Zone) {
    this.#zone = zone;
    const { mouth, slots } = zone.geometry;
    this.#recycleRise = zone.board?.recycle && mouth ? (slots[0].y - mouth.y) / 2 : Infinity;
  }

  /** Keeps what happened on the way to `to`, for the next view. */
  pass(from: Frame, to: Frame): void {
    if (from === to) return;
    for (let i = 0; i < to.pegHits.length; i++) this.#pegHits.push(to.pegHits[i]);
    const room = MAX_DEPARTURES - this.#departed.length;
    this.#departed.push(...this.#legOf(from, to).departed.slice(0, room));
  }

  /** The picture `share` of the way from `from` to `to`, which are `ticks` apart. */
  view(from: Frame, to: Frame, share: number, ticks: number): { view: ZoneView; changed: boolean } {
    const amongPegs = this.#zone.geometry.pegs.length > 0;
    const moving =
      share > 0 &&
      from.positions !== to.positions &&
      ticks <= (amongPegs ? MAX_TICKS_AMONG_PEGS : MAX_TICKS);
    const positions = moving ? this.#between(this.#legOf(from, to), share) : from.positions;
    if (moving && amongPegs && ticks > STRAIGHT_TICKS) {
      this.#pegs ??= new PegGrid(this.#zone);
      this.#pegs.pushOut(positions, from.roster.radii);
    }

    if (this.#roster !== from.roster) this.#rosterSerial = ++rosterSerial;
    this.#roster = from.roster;
    const shown = { start: from.positions, share: moving ? share : 0 };
    const changed = shown.start !== this.#shown?.start || shown.share !== this.#shown.share;
    this.#shown = shown;
    const view: ZoneView = {
      ...from.roster,
      name: this.#zone.name,
      count: from.roster.ids.length,
      roster: this.#rosterSerial,
      positions,
      meeting: from.meeting,
      velocities: from.velocities,
      pegHits: this.#pegHits,
      departed: this.#departed,
    };
    this.#pegHits = [];
    this.#departed = [];
    return { view, changed: changed || view.pegHits.length > 0 };
  }

  #between({ from: { positions: starts }, ends }: Leg, share: number): Float32Array {
    const positions = this.#positions.take(starts.length);
    for (let i = 0; i < starts.length; i++)
      positions[i] = starts[i] + (ends[i] - starts[i]) * share;
    return positions;
  }

  #legOf(from: Frame, to: Frame): Leg {
    if (this.#leg?.from !== from || this.#leg.to !== to) {
      this.#leg =
        from.roster === to.roster && this.#recycleRise === Infinity
          ? { from, to, ends: to.positions, departed: [] }
          : matchBalls(from, to, this.#recycleRise, this.#ends);
    }
    return this.#leg;
  }
}

function matchBalls(from: Frame, to: Frame, recycleRise: number, scratch: Scratch): Leg {
  const { ids, owners } = from.roster;
  const starts = from.positions;
  const laterIds = to.roster.ids;
  const later = to.positions;
  const ends = scratch.take(starts.length);
  const departed: Departure[] = [];
  for (let i = 0, j = 0; i < ids.length; i++) {
    while (j < laterIds.length && laterIds[j] < ids[i]) j++;
    const stays = j < laterIds.length && laterIds[j] === ids[i];
    if (stays && starts[2 * i + 1] - later[2 * j + 1] <= recycleRise) {
      ends[2 * i] = later[2 * j];
      ends[2 * i + 1] = later[2 * j + 1];
      continue;
    }
    ends[2 * i] = starts[2 * i];
    ends[2 * i + 1] = starts[2 * i + 1];
    if (departed.length < MAX_DEPARTURES) {
      departed.push({ id: ids[i], owner: owners[i], x: starts[2 * i], y: starts[2 * i + 1] });
    }
  }
  return { from, to, ends, departed };
}
