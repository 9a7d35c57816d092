import { Emitter } from "./emitter.js";
import type { BallworldError } from "./error.js";
import type { Api } from "./http.js";
import type { Connection } from "./link.js";
import type * as wire from "./messages.js";
import type { WorldView } from "./view.js";

export interface ClientOptions extends wire.Subscription {
  name?: string;
  color?: wire.Color;
  /** From an earlier `client.token`, to be the same player again; or a relay token. */
  token?: string;
  hostToken?: string;
  /** Replays the events after this `seq` of `world`: an earlier `client.seq` and `client.world`. */
  since?: number;
  world?: string;
  /** How long a command is retried before it fails with `timeout`. Default: 30,000. */
  commandTimeoutMs?: number;
}

export interface ClientEvents {
  connection: Connection;
  /** On each connection, after `player` and `scene`. */
  welcome: wire.Welcome;
  /** On joining and on any change, own landings included. Store `client.token` here. */
  player: wire.Player;
  /** On joining and on change; not after a reconnection that finds the same scene. */
  scene: wire.Scene;
  status: wire.Status;
  totals: wire.Totals;
  raffle: wire.Raffle | null;
  /** Each once and in order, across reconnections. */
  landed: wire.Landed;
  /** The tick of a snapshot that has just arrived. */
  snapshot: number;
  /** An error that answers no command, such as `resync` or `server_full`. */
  error: BallworldError;
}

export interface Dropped extends wire.Ack {
  balls: number[];
  /** The first ball's landing; `client.landing(ball)` gives the others'. */
  landing: Promise<wire.Landed>;
}

export declare class Client extends Emitter<ClientEvents> {
  /** Connects at once, and keeps trying. `url` is as for `Api`. */
  constructor(url: string | URL, options?: ClientOptions);
  /** Uses the host's token, where one was given. */
  readonly api: Api;
  connection: Connection;
  /** Why `connection` is `closed`: `kicked`, `unauthorized`, `joining_closed`, `closed`… */
  closeReason: BallworldError | null;
  player: wire.Player | null;
  token: string | undefined;
  world: string | undefined;
  seq: number | undefined;
  scene: wire.Scene | null;
  limits: wire.Limits | null;
  status: wire.Status | null;
  totals: wire.Totals | null;
  raffle: wire.Raffle | null;
  send(command: wire.PlayerCommand | wire.HostCommand): Promise<wire.Ack>;
  drop(drop?: Omit<wire.Drop, "type">): Promise<Dropped>;
  spawn(spawn?: Omit<wire.Spawn, "type">): Promise<wire.Ack & { balls: number[] }>;
  landing(ball: number): Promise<wire.Landed>;
  /** Changes the fields given, now and for later connections. */
  subscribe(change: wire.Subscription): void;
  /** Stops snapshots while nobody is looking; events and totals go on. */
  setHidden(hidden: boolean): void;
  /** The world to draw now. Call it once a frame, with the frame's `performance.now()` time. */
  view(now?: number): WorldView;
  close(): void;
}

/** Resolves once joined, and rejects if the first attempt fails. */
export declare function connect(url: string | URL, options?: ClientOptions): Promise<Client>;
