import type { ClientSubscription } from "./client-types.js";
import { Playback } from "./playback/playback.js";
import { SnapshotDecoder } from "./snapshot/decoder.js";
import type { WorldView } from "./view.js";
import type { Scene } from "./wire/index.js";

/** What a client asks to be sent, and the picture that comes of it. */
export class Stream {
  #wanted: Required<ClientSubscription> = {
    snapshots: "binary",
    zones: null,
    events: "all",
    velocities: false,
  };
  #hidden = false;
  #decoder = new SnapshotDecoder();
  #playback = new Playback({ name: "", zones: [] });

  get subscription(): Required<ClientSubscription> {
    return { ...this.#wanted, ...(this.#hidden && { snapshots: "none" }) };
  }

  subscribe(change: ClientSubscription): void {
    const before = this.#wanted;
    const { snapshots = before.snapshots, zones = before.zones } = change;
    const { events = before.events, velocities = before.velocities } = change;
    this.#wanted = { snapshots, zones, events, velocities };
    this.#playback.choose(zones);
  }

  setHidden(hidden: boolean): void {
    if (hidden !== this.#hidden) this.#playback.interrupt();
    this.#hidden = hidden;
  }

  /** For a new socket. The old picture stays until its first snapshot. */
  restart(): void {
    this.#decoder = new SnapshotDecoder();
    this.#playback.interrupt();
  }

  setScene(scene: Scene): void {
    this.#playback = new Playback(scene);
    this.#playback.choose(this.#wanted.zones);
  }

  /** Returns the snapshot's tick, or null for one that was on its way when the page was hidden. */
  receive(message: Uint8Array, tickMs: number): number | null {
    const now = performance.now();
    const { tick, frames } = this.#decoder.decode(message);
    if (this.#hidden) return null;
    this.#playback.push(tick, frames, now, tickMs);
    return tick;
  }

  view(now: number): WorldView {
    return this.#playback.view(now);
  }
}
