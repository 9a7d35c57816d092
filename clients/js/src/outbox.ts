import { BallworldError } from "./error.js";
import type { Ack, Command, ErrorCode, ErrorMessage } from "./wire/index.js";

const RETRY_MS = 500;
/** After these a command may yet succeed, or may have been applied already. */
const PASSING: ErrorCode[] = ["unavailable", "timeout", "server_full"];

type Timer = ReturnType<typeof setTimeout>;

interface Pending {
  id: string;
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
  #maxBytes = 0;
  #write: ((text: string) => void) | undefined;

  send(command: Command, timeoutMs: number): Promise<Ack> {
    const id = `${this.#prefix}-${++this.#serial}`;
    return new Promise((resolve, reject) => {
      const text = JSON.stringify({ ...command, id });
      const deadline = setTimeout(() => {
        const outcome = pending.attempts > 0 ? "it may have taken effect" : "it was not sent";
        const message = `${command.type} got no answer in ${timeoutMs} ms; ${outcome}`;
        this.#fail(pending, new BallworldError({ code: "timeout", message }));
      }, timeoutMs);
      const pending: Pending = { id, text, attempts: 0, resolve, reject, deadline };
      this.#pending.set(id, pending);
      this.#attempt(pending);
    });
  }

  /** Sends all that is unanswered, in order, and later commands as they come. */
  resume(write: (text: string) => void, maxBytes: number): void {
    this.#maxBytes = maxBytes;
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
      this.#forget(pending);
      pending.resolve(reply);
      return;
    }
    const passing = PASSING.includes(reply.code);
    // A repeat that is turned away says nothing of the attempt before it.
    if (pending.attempts > 1 ? passing || reply.code === "rate_limited" : passing && !final) {
      clearTimeout(pending.retry);
      pending.retry = setTimeout(() => this.#attempt(pending), RETRY_MS * (1 + Math.random()));
    } else {
      this.#fail(pending, new BallworldError(reply));
    }
  }

  failAll(error: BallworldError): void {
    for (const pending of this.#pending.values()) this.#fail(pending, error);
  }

  #attempt(pending: Pending): void {
    clearTimeout(pending.retry);
    if (!this.#write) return;
    // The server reads no id from so large a message, so its refusal could not be matched.
    if (new TextEncoder().encode(pending.text).length > this.#maxBytes) {
      const message = `a message may have at most ${this.#maxBytes} bytes`;
      this.#fail(pending, new BallworldError({ code: "too_large", message }));
      return;
    }
    pending.attempts++;
    this.#write(pending.text);
  }

  #fail(pending: Pending, error: BallworldError): void {
    this.#forget(pending);
    pending.reject(error);
  }

  #forget(pending: Pending): void {
    clearTimeout(pending.deadline);
    clearTimeout(pending.retry);
    this.#pending.delete(pending.id);
  }
}
