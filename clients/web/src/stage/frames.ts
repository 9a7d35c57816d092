import type { Client, WorldView } from "ballworld";

/** Returns whether it has an animation of its own under way. */
export type FrameListener = (view: WorldView, now: number) => boolean;

/** One animation loop for all that draws from a client, since each `view()` consumes peg hits. */
class FrameLoop {
  readonly #client: Client;
  readonly #listeners = new Set<FrameListener>();
  #requested = false;

  constructor(client: Client) {
    this.#client = client;
    client.on("snapshot", () => this.wake());
  }

  /** Returns a function that cancels it. */
  listen(listener: FrameListener): () => void {
    this.#listeners.add(listener);
    this.wake();
    return () => this.#listeners.delete(listener);
  }

  wake(): void {
    if (this.#requested || this.#listeners.size === 0) return;
    this.#requested = true;
    requestAnimationFrame((now) => this.#run(now));
  }

  #run(now: number): void {
    this.#requested = false;
    const view = this.#client.view(now);
    let busy = view.changed || view.playing;
    for (const listener of this.#listeners) busy = listener(view, now) || busy;
    if (busy) this.wake();
  }
}

const loops = new WeakMap<Client, FrameLoop>();

export function framesOf(client: Client): FrameLoop {
  const loop = loops.get(client) ?? new FrameLoop(client);
  loops.set(client, loop);
  return loop;
}
