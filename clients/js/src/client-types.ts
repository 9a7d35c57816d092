import type { BallworldError } from "./error.js";
import type { Connection } from "./link.js";
import type * as wire from "./wire/index.js";

/** What a client receives. It decodes binary snapshots, so it has no use for JSON ones. */
export interface ClientSubscription extends wire.Subscription {
  snapshots?: "binary" | "none";
}

export interface ClientOptions extends ClientSubscription {
  name?: string;
  color?: wire.Color;
  /** From an earlier `client.token`, to be the same player again; or a relay token. */
  token?: string;
  hostToken?: string;
  /** False for a display, which is not counted or named among those present. */
  listed?: boolean;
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
