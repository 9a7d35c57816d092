import type { BallworldError } from "./error.js";
import type { Landed } from "./wire/index.js";

/** Twice the largest `count`. */
const REMEMBERED = 20_000;

interface Waiter {
  promise: Promise<Landed>;
  resolve(landed: Landed): void;
  reject(error: BallworldError): void;
}

/** Promises of landings. After a reconnection a landing can come before its drop's `ack`. */
export class Landings {
  readonly #waiting = new Map<number, Waiter>();
  #recent = new Map<number, Landed>();
  #older = new Map<number, Landed>();

  of(ball: number): Promise<Landed> {
    const known =
      this.#recent.get(ball) ?? this.#older.get(ball) ?? this.#waiting.get(ball)?.promise;
    if (known) return Promise.resolve(known);
    const waiter = {} as Waiter;
    waiter.promise = new Promise((resolve, reject) => Object.assign(waiter, { resolve, reject }));
    this.#waiting.set(ball, waiter);
    return waiter.promise;
  }

  record(landed: Landed, remember: boolean): void {
    this.#waiting.get(landed.ball)?.resolve(landed);
    this.#waiting.delete(landed.ball);
    if (!remember) return;
    if (this.#recent.size === REMEMBERED) [this.#older, this.#recent] = [this.#recent, new Map()];
    this.#recent.set(landed.ball, landed);
  }

  failAll(error: BallworldError): void {
    for (const waiter of this.#waiting.values()) waiter.reject(error);
    for (const map of [this.#waiting, this.#recent, this.#older]) map.clear();
  }
}
