import type { ClientEvents, ClientOptions, ClientSubscription, Dropped } from "./client-types.js";
import { Emitter } from "./emitter.js";
import { BallworldError } from "./error.js";
import { Api } from "./http.js";
import { Landings } from "./landings.js";
import { type Connection, Link } from "./link.js";
import { Outbox } from "./outbox.js";
import { Stream } from "./stream.js";
import type { WorldView } from "./view.js";
import type * as wire from "./wire/index.js";
import { CLOSE, PROTOCOL } from "./wire/index.js";

const COMMAND_TIMEOUT_MS = 30_000;
const SUBSCRIBE_ID = "subscribe";

/** One player's place in a world, kept across reconnections. */
export class Client extends Emitter<ClientEvents> {
  /** Uses the host's token, where one was given. */
  readonly api: Api;
  connection: Connection = "connecting";
  /** Why `connection` is `closed`: `kicked`, `unauthorized`, `joining_closed`, `closed`… */
  closeReason: BallworldError | null = null;
  player: wire.Player | null = null;
  token: string | undefined;
  world: string | undefined;
  /** The last event received. */
  seq: number | undefined;
  scene: wire.Scene | null = null;
  limits: wire.Limits | null = null;
  status: wire.Status | null = null;
  totals: wire.Totals | null = null;
  raffle: wire.Raffle | null = null;

  readonly #options: ClientOptions;
  readonly #link: Link;
  readonly #outbox = new Outbox();
  readonly #landings = new Landings();
  readonly #stream = new Stream();
  #subscribed = "";
  #welcome: wire.Welcome | undefined;
  #lastError: BallworldError | undefined;

  /** Connects at once, and keeps trying. `url` is as for `Api`. */
  constructor(url: string | URL, options: ClientOptions = {}) {
    super();
    this.#options = options;
    this.token = options.token;
    this.world = options.world;
    this.seq = options.since;
    this.subscribe(options);
    this.api = new Api(url, options.hostToken);
    this.#link = new Link(new URL("ws", this.api.base).href.replace("http", "ws"), {
      open: () => this.#sayHello(),
      message: (data) => this.#receive(data),
      down: (code) => this.#onDown(code),
    });
  }

  /** Resolves with the command's `ack`, or rejects with a `BallworldError`. */
  async send(command: wire.PlayerCommand | wire.HostCommand): Promise<wire.Ack> {
    if (this.closeReason) throw this.closeReason;
    const wanted = this.#options.commandTimeoutMs ?? COMMAND_TIMEOUT_MS;
    // A retry after the server has forgotten the id would act twice.
    const safe = 1000 * (this.limits?.id_window_seconds ?? Infinity);
    const ack = await this.#outbox.send(command, Math.min(wanted, safe));
    if (command.type === "profile") this.token = ack.token ?? this.token;
    // A repeated ack is of drops that the welcome has counted.
    if (
      command.type === "drop" &&
      !command.for &&
      this.player &&
      (ack.tick ?? 0) > (this.#welcome?.tick ?? 0)
    ) {
      this.#setPlayer({ ...this.player, drops: this.player.drops + (command.count ?? 1) });
    }
    return ack;
  }

  async drop(drop: Omit<wire.Drop, "type"> = {}): Promise<Dropped> {
    const ack = (await this.send({ type: "drop", ...drop })) as Dropped;
    const landing = this.landing(ack.balls[0]);
    landing.catch(() => {}); // only those who await it need hear of its failure
    return { ...ack, landing };
  }

  async spawn(spawn: Omit<wire.Spawn, "type"> = {}): Promise<wire.Ack & { balls: number[] }> {
    return (await this.send({ type: "spawn", ...spawn })) as wire.Ack & { balls: number[] };
  }

  /** The result of a ball that is in play, or of one of this player's latest 20,000. */
  landing(ball: number): Promise<wire.Landed> {
    if (this.closeReason) return Promise.reject(this.closeReason);
    // A relay has no balls of its own.
    const enough = this.player?.role === "relay" ? ["all"] : ["mine", "all"];
    if (enough.includes(this.#stream.subscription.events)) return this.#landings.of(ball);
    const message = `landings need events "${enough.join('" or "')}"`;
    return Promise.reject(new BallworldError({ code: "not_allowed", message }));
  }

  /** Changes the fields given, now and for later connections. */
  subscribe(change: ClientSubscription): void {
    this.#stream.subscribe(change);
    this.#sendSubscription();
  }

  /** Stops snapshots while nobody is looking; events and totals go on. */
  setHidden(hidden: boolean): void {
    this.#stream.setHidden(hidden);
    this.#sendSubscription();
  }

  /** The world to draw now. Call it once a frame, with the frame's `performance.now()` time. */
  view(now = performance.now()): WorldView {
    return this.#stream.view(now);
  }

  /** Leaves for good. Commands and landings that are still awaited reject with `closed`. */
  close(): void {
    this.#stop(new BallworldError({ code: "closed", message: "the client was closed" }));
  }

  #stop(reason: BallworldError): void {
    if (this.closeReason) return;
    this.closeReason = reason;
    this.#link.close();
    this.#outbox.failAll(reason);
    this.#landings.failAll(reason);
    this.#setConnection("closed");
  }

  #setConnection(connection: Connection): void {
    if (connection === this.connection || this.connection === "closed") return;
    this.connection = connection;
    this.emit("connection", connection);
  }

  #sendSubscription(): void {
    const subscription = this.#stream.subscription;
    if (this.connection !== "live" || JSON.stringify(subscription) === this.#subscribed) return;
    this.#subscribed = JSON.stringify(subscription);
    this.#link.send(JSON.stringify({ type: "subscribe", id: SUBSCRIBE_ID, ...subscription }));
  }

  #sayHello(): void {
    this.#lastError = undefined;
    this.#subscribed = JSON.stringify(this.#stream.subscription);
    if (this.#stream.subscription.events === "none") this.seq = undefined;
    // Later the token holds the name, and saying the first one again would undo a renaming.
    const { name, color } = this.#welcome ? ({} as ClientOptions) : this.#options;
    const hello: wire.Hello = {
      type: "hello",
      protocol: PROTOCOL,
      name,
      color,
      token: this.token,
      host_token: this.#options.hostToken,
      listed: this.#options.listed,
      ...(this.seq !== undefined && { since: this.seq, world: this.world }),
      ...this.#stream.subscription,
    };
    this.#link.send(JSON.stringify(hello));
  }

  #onDown(code: number): void {
    this.#outbox.suspend();
    if (code === CLOSE.kicked) {
      this.#stop(new BallworldError({ code: "kicked", message: "the host removed this player" }));
    } else if (code === CLOSE.refused) {
      this.#stop(
        this.#lastError ??
          new BallworldError({ code: "not_allowed", message: "the server refused the connection" }),
      );
    } else if (this.#welcome) {
      this.#setConnection("reconnecting");
    } else if (!this.#lastError) {
      const message = `${this.api.base} cannot be reached`;
      this.emit("error", new BallworldError({ code: "unavailable", message }));
    }
  }

  #receive(data: string | ArrayBuffer): void {
    try {
      if (typeof data === "string") this.#onMessage(JSON.parse(data));
      else this.#onSnapshot(new Uint8Array(data));
    } catch (cause) {
      const message = `the server sent what cannot be read (${cause})`;
      this.emit("error", new BallworldError({ code: "bad_request", message }));
      if (!this.closeReason) this.#link.restart();
    }
  }

  #onSnapshot(bytes: Uint8Array): void {
    if (!this.#welcome) return;
    const speed = this.status && !this.status.paused ? this.status.speed : 1;
    const tick = this.#stream.receive(bytes, 1000 / (this.#welcome.tick_rate * speed));
    if (tick !== null) this.emit("snapshot", tick);
  }

  #onMessage(message: wire.ServerMessage): void {
    switch (message.type) {
      case "welcome":
        this.#onWelcome(message);
        break;
      case "scene":
        this.#setScene(message.scene);
        break;
      case "player":
        this.#setPlayer(message.player);
        break;
      case "status":
        this.status = message;
        if (this.player && this.player.round < message.round) {
          this.#setPlayer({ ...this.player, round: message.round, score: 0, drops: 0 });
        }
        this.emit("status", message);
        break;
      case "totals":
        this.totals = message;
        this.emit("totals", message);
        break;
      case "raffle":
        this.raffle = message.raffle;
        this.emit("raffle", message.raffle);
        break;
      case "events":
        for (const event of message.events) this.#onEvent(event);
        break;
      case "ack":
      case "error":
        this.#onReply(message);
    }
  }

  #onWelcome(welcome: wire.Welcome): void {
    const sameHistory =
      (this.world ?? welcome.world) === welcome.world && (this.seq ?? 0) <= welcome.seq;
    if (this.player && !(sameHistory && this.player.id === welcome.player.id)) {
      const lost = new BallworldError({
        code: "resync",
        message: "the server now has another world",
      });
      this.#outbox.failAll(lost);
      this.#landings.failAll(lost);
    }
    if (!sameHistory || this.seq === undefined) this.seq = welcome.seq;
    this.#welcome = welcome;
    this.world = welcome.world;
    this.token = welcome.token;
    this.limits = welcome.limits;
    this.#link.heartbeatMs = welcome.limits.heartbeat_ms;
    this.#stream.restart();
    this.#setPlayer(welcome.player);
    if (JSON.stringify(welcome.scene) !== JSON.stringify(this.scene)) this.#setScene(welcome.scene);
    this.#outbox.resume((text) => this.#link.send(text), welcome.limits.message_bytes);
    this.#setConnection("live");
    this.#sendSubscription();
    this.emit("welcome", welcome);
  }

  #setScene(scene: wire.Scene): void {
    this.scene = scene;
    this.#stream.setScene(scene);
    this.emit("scene", scene);
  }

  #setPlayer(player: wire.Player): void {
    this.player = player;
    this.emit("player", player);
  }

  #onEvent(event: wire.WorldEvent): void {
    const { player } = this;
    if (!player || event.seq <= (this.seq ?? 0)) return;
    this.seq = event.seq;
    if (event.kind !== "landed") return;
    const own = event.player === player.id;
    this.#landings.record(event, own || player.role === "relay");
    // The welcome's score already has the landings that are being replayed.
    if (own && event.round === player.round && event.seq > (this.#welcome?.seq ?? 0)) {
      this.#setPlayer({ ...player, score: event.score });
    }
    this.emit("landed", event);
  }

  #onReply(reply: wire.Ack | wire.ErrorMessage): void {
    if (reply.id !== undefined && reply.id !== SUBSCRIBE_ID) {
      // While storage holds the world, a refusal is sure and may last, so it is told at once.
      this.#outbox.answer(reply.id, reply, this.status?.hold?.code === "storage");
    } else if (reply.type === "error") {
      this.#lastError = new BallworldError(reply);
      this.emit("error", this.#lastError);
    }
  }
}

/** Resolves once joined, and rejects if the first attempt fails. */
export function connect(url: string | URL, options?: ClientOptions): Promise<Client> {
  return new Promise((resolve, reject) => {
    const client = new Client(url, options);
    const cancels = [
      client.on("welcome", () => {
        for (const cancel of cancels) cancel();
        resolve(client);
      }),
      client.on("error", (error) => {
        if (error.code === "resync") return;
        reject(error);
        client.close();
      }),
      client.on("connection", (state) => state === "closed" && reject(client.closeReason)),
    ];
  });
}
