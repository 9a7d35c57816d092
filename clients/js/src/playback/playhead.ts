/** Arrivals count towards the delay for this long. */
const WINDOW_MS = 3000;
const MARGIN_MS = 10;
/** The most delay that is added against jitter. */
const MAX_CUSHION_MS = 500;
/** An error in the delay is worked off over about this long, by playing slower or faster. */
const SETTLE_MS = 400;
const MIN_RATE = 0.5;
const MAX_RATE = 1.15;
/** With no frame drawn for this long, or this far beyond the cushion, playback jumps. */
const STALE_MS = 250;

/**
 * The moment to show, on the stream's own timeline. It trails arrivals by just enough that the
 * next snapshot is there when needed, and never goes back or past the newest.
 */
export class Playhead {
  time = 0;
  #lastNow = Number.NEGATIVE_INFINITY;
  /** Recent arrivals, with falling `lag`, so that the first is the worst. */
  readonly #worst: { now: number; lag: number }[] = [];

  /** A snapshot arrived at `now`, which playback needs from the time `neededFrom` on. */
  arrived(now: number, neededFrom: number): void {
    const lag = now - neededFrom;
    const worst = this.#worst;
    while (worst.length > 0 && worst[worst.length - 1].lag <= lag) worst.pop();
    worst.push({ now, lag });
    while (worst[0].now < now - WINDOW_MS) worst.shift();
  }

  /** What comes before this is too old to show. */
  staleBefore(now: number): number {
    const drawing = now - this.#lastNow <= STALE_MS;
    const furthestBack = now - (this.#worst.at(-1)?.lag ?? 0) - MAX_CUSHION_MS;
    return (drawing ? furthestBack : this.#target(now)) - STALE_MS;
  }

  #target(now: number): number {
    const latest = this.#worst.at(-1);
    if (!latest) return 0;
    return now - Math.min(this.#worst[0].lag, latest.lag + MAX_CUSHION_MS) - MARGIN_MS;
  }

  advance(now: number, oldest: number, newest: number): number {
    const elapsed = Math.max(0, now - this.#lastNow);
    this.#lastNow = Math.max(this.#lastNow, now);
    const target = this.#target(now);
    const behind = target - (this.time + elapsed);
    const rate = Math.min(MAX_RATE, Math.max(MIN_RATE, 1 + behind / SETTLE_MS));
    const time = elapsed > STALE_MS || this.time < oldest ? target : this.time + elapsed * rate;
    this.time = Math.min(newest, Math.max(time, this.time, oldest));
    return this.time;
  }
}
