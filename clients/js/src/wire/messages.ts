// What the server sends on a socket. Ignore fields and types that are not listed here.
import type { Color, Scene } from "./scene.js";

export type Role = "guest" | "host" | "relay";

export interface PlayerCard {
  id: number;
  name: string;
  color: Color;
}

export interface Player extends PlayerCard {
  role: Role;
  /** In `round`. */
  score: number;
  drops: number;
  round: number;
  /** The id of the latest raffle that this player entered. */
  entered?: number;
}

export interface Limits {
  message_bytes: number;
  name_length: number;
  commands_per_second: number;
  command_burst: number;
  /** A command `id` is remembered for at least this long. */
  id_window_seconds: number;
  /** The server is never silent on a socket for longer than this. */
  heartbeat_ms: number;
  [limit: string]: number;
}

/** What the host has set. Sent on joining, after `welcome`, and on each change. */
export interface Status {
  type: "status";
  round: number;
  paused: boolean;
  speed: number;
  locked: boolean;
  joining: boolean;
  drops_per_player: number;
  drop_count: number;
  /** Why the world is holding, or null while it runs. */
  hold: { code: "storage" | "feed"; message: string } | null;
}

export interface Welcome {
  type: "welcome";
  protocol: number;
  player: Player;
  token: string;
  world: string;
  seq: number;
  round: number;
  paused: boolean;
  tick: number;
  tick_rate: number;
  snapshot_rate: number;
  scene: Scene;
  limits: Limits;
}

export interface Leader extends PlayerCard {
  score: number;
  drops: number;
}

/** Sent on joining, and on change a few times a second at most. */
export interface Totals {
  type: "totals";
  round: number;
  /** The last event that these totals include. */
  seq: number;
  viewers: number;
  zones: { name: string; count: number; slots: number[] }[];
  leaderboard: Leader[];
  /** Some of those connected. */
  present: PlayerCard[];
  /** The owners of the balls on the boards, while they are few. */
  owners: PlayerCard[];
  /** The latest players that the host has removed since the server started. */
  kicked?: number[];
}

export interface Winner {
  place: number;
  prize: string;
  name: string;
  /** 0 for a name from the host's list. */
  player: number;
  ball: number;
  /** Absent winners that this one replaced, earliest first. */
  replaced: string[];
}

export interface Raffle {
  id: number;
  phase: "open" | "closed" | "countdown" | "falling" | "finished";
  zone: string;
  prizes: string[];
  entry: "open" | "codes" | "list";
  entrant_count: number;
  /** The latest few. */
  entrants: string[];
  seed_hash: string;
  closing_hash?: string;
  seed?: string;
  /** Whole seconds left, in `countdown`. */
  countdown?: number;
  /** In `countdown` and `falling`, for few entrants: who has ball `first_ball`, the next, and so on. */
  first_ball?: number;
  ball_names?: string[];
  winners: Winner[];
}

export interface Ack {
  type: "ack";
  id?: string;
  tick?: number;
  balls?: number[];
  /** From `profile` and `issue_relay_token`. */
  token?: string;
  /** From `open_raffle`. */
  raffle?: number;
  codes?: string[];
  /** Some of the names that the list has more than once. Each line is still one entry. */
  repeated?: string[];
}

export type ErrorCode =
  | "bad_request"
  | "unauthorized"
  | "not_allowed"
  | "not_found"
  | "conflict"
  | "rate_limited"
  | "too_large"
  | "timeout"
  | "zone_full"
  | "server_full"
  | "unavailable"
  | "resync"
  | "locked"
  | "paused"
  | "joining_closed"
  | "kicked"
  | "drop_limit"
  | "ball_limit"
  | "raffle_running"
  | "entries_closed"
  | "already_entered"
  | "bad_code";

export interface ErrorMessage {
  type: "error";
  id?: string;
  code: ErrorCode;
  message: string;
  /** The value at fault, such as `zones[0].board.rows`. */
  path?: string;
}

export interface Landed {
  kind: "landed";
  seq: number;
  tick: number;
  round: number;
  /** ISO 8601, UTC. */
  time: string;
  zone: string;
  ball: number;
  player: number;
  name: string;
  slot: number;
  label: string;
  points: number;
  /** The player's score in this round, with this landing. */
  score: number;
}

export type WorldEvent = Landed;

export interface JsonBall {
  id: number;
  x: number;
  y: number;
  radius: number;
  color: Color;
  player: number;
  meeting: boolean;
  vx?: number;
  vy?: number;
}

export interface JsonSnapshot {
  type: "snapshot";
  tick: number;
  zones: { name: string; balls: JsonBall[] }[];
}

export type ServerMessage =
  | Welcome
  | Status
  | Totals
  | Ack
  | ErrorMessage
  | JsonSnapshot
  /** Ahead of its first snapshot. A raffle's wide board comes and goes this way too. */
  | { type: "scene"; scene: Scene }
  /** Sent on joining and on change. */
  | { type: "raffle"; raffle: Raffle | null }
  /** This connection's player, after a change other than a landing. */
  | { type: "player"; player: Player }
  | { type: "events"; events: WorldEvent[] }
  | { type: "heartbeat" };

/** WebSocket close codes. A client should come back after any but `refused` and `kicked`. */
export const CLOSE = { goingAway: 1001, tryAgain: 1013, refused: 4000, kicked: 4001, behind: 4002 };
