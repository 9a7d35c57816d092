import { BallworldError } from "./error.js";
import type { Ack, Command, ErrorCode, ErrorMessage } from "./messages.js";

const RETRY_MS = 500;
/** After these a command may yet succeed, or may have been applied already. */
const PASSING: ErrorCode[] = ["unavailable", "timeout", "server_full"];

type Timer = ReturnType<typeof setTimeout>;

interface Pending {
  text: string;
  attempts: number;
  resolve(ack: Ack): void;
  reject(error: BallworldError): void;
  deadline: Timer;
  retry?: Timer;
}

/** Sends each command until it is answered, under one id, so that it takes effect at most once. */
export class Outbox {
  readonly #pending = new Map<string, Pending>();
  /** Random, since a player's other tabs and earlier runs share its ids. */
  readonly #prefix = Math.random().toString(36).slice(2);
  #serial = 0;
  #write: ((text: string) => void) | undefined;

  send(command: Command, timeoutMs: number): Promise<Ack> {
    const id = `${this.#prefix}-${++this.#serial}`;
    return new Promise((resolve, reject) => {
      const text = JSON.stringify({ ...command, id });
      const deadline = setTimeout(() => {
        const outcome = pending.attempts > 0 ? "it may have taken effect" : "it was not sent";
        const message = `${command.type} got no answer in ${timeoutMs} ms; ${outcome}`;
        this.#fail(id, new BallworldError({ code: "timeout", message }));
      }, timeoutMs);
      const pending: Pending = { text, attempts: 0, resolve, reject, deadline };
      this.#pending.set(id, pending);
      this.#attempt(pending);
    });
  }

  /** Sends all that is unanswered, in order, and later commands as they come. */
  resume(write: (text: string) => void): void {
    this.#write = write;
    for (const pending of this.#pending.values()) this.#attempt(pending);
  }

  suspend(): void {
    this.#write = undefined;
  }

  /** With `final`, a first attempt is not repeated after any refusal. */
  answer(id: string, reply: Ack | ErrorMessage, final: boolean): void {
    const pending = this.#pending.get(id);
    if (!pending) return;
    if (reply.type === "ack") {
      this.#forget(id, pending).resolve(reply);
      return;
    }
    const passing = PASSING.includes(reply.code);
    // A repeat that is turned away says nothing of the attempt before it.
    if (pending.attempts > 1 ? passing || reply.code === "rate_limited" : passing && !final) {
      clearTimeout(pending.retry);
      pending.retry = setTimeout(() => this.#attempt(pending), RETRY_MS * (1 + Math.random()));
    } else {
      this.#fail(id, new BallworldError(reply));
    }
  }

  /** For a refusal by size, which comes before the server has read an id. */
  failLargest(error: BallworldError): void {
    const sent = [...this.#pending].filter(([, pending]) => pending.attempts > 0);
    const [largest] = sent.sort(([, a], [, b]) => b.text.length - a.text.length);
    if (largest) this.#fail(largest[0], error);
  }

  failAll(error: BallworldError): void {
    for (const id of this.#pending.keys()) this.#fail(id, error);
  }

  #attempt(pending: Pending): void {
    clearTimeout(pending.retry);
    if (!this.#write) return;
    pending.attempts++;
    this.#write(pending.text);
  }

  #fail(id: string, error: BallworldError): void {
    const pending = this.#pending.get(id);
    if (pending) this.#forget(id, pending).reject(error);
  }

  #forget(id: string, pending: Pending): Pending {
    clearTimeout(pending.deadline);
    clearTimeout(pending.retry);
    this.#pending.delete(id);
    return pending;
  }
}
