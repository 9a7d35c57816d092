import type { Frame } from "../snapshot/decoder.js";
import type { WorldView, ZoneView } from "../view.js";
import type { Scene } from "../wire/index.js";
import { Playhead } from "./playhead.js";
import { ZonePlayer } from "./zone.js";

/** Bounds memory whatever arrives: a second of snapshots at the highest rate. */
const MAX_SHOTS = 64;

/** Every zone at one tick, which falls at `time` ms on the stream's timeline. */
interface Shot {
  tick: number;
  time: number;
  frames: Map<number, Frame>;
}

/** Holds snapshots for a moment, and plays them back evenly. Time is passed in, in ms. */
export class Playback {
  readonly #scene: Scene;
  readonly #players: ZonePlayer[];
  #shots: Shot[] = [];
  #playhead = new Playhead();
  #interrupted = true;
  #chosen: string[] | null = null;
  #zonesShown = "";

  constructor(scene: Scene) {
    this.#scene = scene;
    this.#players = scene.zones.map((zone) => new ZonePlayer(zone));
  }

  /** The picture stays until the next snapshot, and then jumps to it. */
  interrupt(): void {
    this.#interrupted = true;
  }

  /** Forgets all but these zones; null means all. */
  choose(zones: string[] | null): void {
    this.#chosen = zones;
    for (const shot of this.#shots) this.#dropUnchosen(shot);
  }

  /** `tickMs` is how long a tick now lasts: longer in slow motion. */
  push(tick: number, frames: Frame[], now: number, tickMs: number): void {
    const last = this.#interrupted ? undefined : this.#shots.at(-1);
    const shot = { tick, time: 0, frames: new Map(last?.frames) };
    for (const frame of frames) shot.frames.set(frame.zone, frame);
    this.#dropUnchosen(shot);
    this.#interrupted = false;
    if (!last || tick < last.tick) {
      this.#shots = [shot];
      this.#playhead = new Playhead();
      return;
    }
    shot.time = last.time + (tick - last.tick) * tickMs;
    this.#playhead.arrived(now, last.time);
    this.#shots.push(shot);
    const stale = this.#playhead.staleBefore(now);
    while (this.#shots.length > MAX_SHOTS || this.#shots[1]?.time < stale) this.#shots.shift();
  }

  view(now: number): WorldView {
    const shots = this.#shots;
    const zones = new Map<string, ZoneView>();
    const newest = shots.at(-1);
    if (!newest) return { tick: 0, delayMs: 0, changed: false, playing: false, zones };

    const time = this.#playhead.advance(now, shots[0].time, newest.time);
    for (; shots.length > 1 && shots[1].time <= time; shots.shift()) {
      for (const [zone, frame] of shots[0].frames) {
        this.#players[zone].pass(frame, shots[1].frames.get(zone) ?? frame);
      }
    }

    const [from, to = from] = shots;
    const share = to === from ? 0 : (time - from.time) / (to.time - from.time);
    const ticks = to.tick - from.tick;
    const zonesShown = [...from.frames.keys()].join();
    let changed = zonesShown !== this.#zonesShown;
    this.#zonesShown = zonesShown;
    for (const [zone, frame] of from.frames) {
      const picture = this.#players[zone].view(frame, to.frames.get(zone) ?? frame, share, ticks);
      zones.set(picture.view.name, picture.view);
      changed ||= picture.changed;
    }
    const tick = from.tick + share * ticks;
    return { tick, delayMs: newest.time - time, changed, playing: to !== from, zones };
  }

  #dropUnchosen({ frames }: Shot): void {
    for (const index of frames.keys()) {
      const zone = this.#scene.zones.at(index);
      if (!zone || this.#chosen?.includes(zone.name) === false) frames.delete(index);
    }
  }
}
