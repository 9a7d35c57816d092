import ReconnectingWebSocket from "partysocket/ws";
import NodeWebSocket from "ws";

/** `closed` is final; after any other state the client goes on trying by itself. */
export type Connection = "connecting" | "live" | "reconnecting" | "closed";

/** Silence is counted in checks, not by the clock, so that a busy or frozen page blames nobody. */
const CHECK_MS = 250;
/** How overdue a heartbeat may be. */
const GRACE_MS = 2000;
const MAX_GRACE_MS = 32_000;
/** A socket still delivering after this long has got through its welcome and first keyframe. */
const PROVEN_MS = 1000;

/**
 * One message a task, as in browsers, so that `await connect()` resumes before the next. Node's own
 * WebSocket delivers several at once, and its `close` on a dead link keeps the process alive.
 */
class NodeSocket extends NodeWebSocket {
  constructor(url: string) {
    const options = { allowSynchronousEvents: false, closeTimeout: GRACE_MS };
    super(url, options);
  }
}

export interface LinkHandlers {
  open(): void;
  message(data: string | ArrayBuffer): void;
  /** A socket has ended, or an attempt has failed. Another follows unless `close` is called. */
  down(code: number): void;
}

/** A WebSocket that comes back, and that treats silence as a break. */
export class Link {
  heartbeatMs = 2000;
  readonly #socket: ReconnectingWebSocket;
  #watch: ReturnType<typeof setInterval> | undefined;
  #silentMs = 0;
  #graceMs = GRACE_MS;

  constructor(url: string, handlers: LinkHandlers) {
    // Spread out, so that a restarted server is not met by everyone in the same instant.
    const spread = 1 + Math.random();
    this.#socket = new ReconnectingWebSocket(url, null, {
      WebSocket: globalThis.process?.versions?.node ? NodeSocket : WebSocket,
      minReconnectionDelay: 200 * spread,
      maxReconnectionDelay: 1500 * spread,
      // After many failures Chromium holds each attempt back for up to 5 s, which must not end it.
      connectionTimeout: 7000,
      reconnectionDelayGrowFactor: 1.5,
      maxEnqueuedMessages: 0,
    });
    this.#socket.binaryType = "arraybuffer";
    this.#socket.onopen = () => {
      this.#watchForSilence();
      handlers.open();
    };
    this.#socket.onmessage = ({ data }) => {
      this.#silentMs = 0;
      handlers.message(data);
    };
    this.#socket.onclose = ({ code }) => {
      clearInterval(this.#watch);
      handlers.down(code);
    };
  }

  send(text: string): void {
    this.#socket.send(text);
  }

  restart(): void {
    this.#socket.reconnect();
  }

  close(): void {
    clearInterval(this.#watch);
    this.#socket.onclose = null;
    this.#socket.close();
  }

  #watchForSilence(): void {
    let openMs = 0;
    this.#silentMs = 0;
    clearInterval(this.#watch);
    this.#watch = setInterval(() => {
      openMs += CHECK_MS;
      this.#silentMs += CHECK_MS;
      if (this.#silentMs <= this.heartbeatMs + this.#graceMs) return;
      // On a thin link one large message is a long silence, so each failed start is more patient.
      const started = openMs - this.#silentMs >= PROVEN_MS;
      this.#graceMs = started ? GRACE_MS : Math.min(2 * this.#graceMs, MAX_GRACE_MS);
      this.restart();
    }, CHECK_MS);
  }
}
