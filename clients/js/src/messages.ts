/** The JSON messages of protocol 1. Ignore fields and types that are not listed here. */

export const PROTOCOL = 1;

/** `#rrggbb`. */
export type Color = string;
export type Rule = "encounter" | "spring" | "solid" | "galton";
export type Role = "guest" | "host" | "relay";
export type SnapshotForm = "binary" | "json" | "none";
export type EventFilter = "all" | "mine" | "none";

// Scenes

export interface Peg {
  x: number;
  y: number;
  radius: number;
  color?: Color;
}

export interface Prize {
  points: number;
  label?: string;
}

export interface Board {
  rows?: number;
  columns?: number;
  spacing?: number;
  peg_radius?: number;
  recycle?: boolean;
  aim?: "free" | "centre" | "random";
  slots?: Prize[];
}

export interface PlacedBall {
  x: number;
  y: number;
  vx?: number;
  vy?: number;
  radius?: number;
  color?: Color;
}

export interface ZoneFile {
  name: string;
  rule: Rule;
  width: number;
  height: number;
  max_balls?: number;
  count?: number;
  radius?: [number, number];
  speed?: [number, number];
  balls?: PlacedBall[];
  gravity?: number;
  restitution?: number;
  pegs?: Peg[];
  board?: Board;
  spring?: number;
  bounce?: number;
  friction?: number;
  min_speed?: number;
  rows?: number;
  p?: number;
}

export interface SceneFile {
  name?: string;
  zones: ZoneFile[];
}

/** A straight piece of divider or board side, with round ends. */
export interface Wall {
  x1: number;
  y1: number;
  x2: number;
  y2: number;
  radius: number;
}

/** A slot's rectangle, from its top left corner. */
export interface Slot {
  x: number;
  y: number;
  width: number;
  height: number;
  points: number;
  label: string;
}

export interface Geometry {
  /** Peg hits in snapshots are indices into this list. */
  pegs: Required<Peg>[];
  walls: Wall[];
  slots: Slot[];
  /** Where drops enter. Only on a zone that takes drops. */
  mouth?: { left: number; right: number; y: number };
}

/** A zone with its defaults filled in. Without `geometry` it is a valid `ZoneFile`. */
export interface Zone extends ZoneFile {
  radius: [number, number];
  max_balls: number;
  geometry: Geometry;
}

export interface Scene {
  name: string;
  zones: Zone[];
}

// Client to server

export interface Subscription {
  snapshots?: SnapshotForm;
  /** Zone names; `null` or absent in `hello` means all. Names not in the scene are passed over. */
  zones?: string[] | null;
  events?: EventFilter;
  velocities?: boolean;
}

export interface Hello extends Subscription {
  type: "hello";
  protocol: number;
  name?: string;
  color?: Color;
  token?: string;
  host_token?: string;
  since?: number;
  world?: string;
  /** False for a display, which is not counted or named among those present. */
  listed?: boolean;
}

export interface Drop {
  type: "drop";
  zone?: string;
  x?: number;
  count?: number;
  /** With a relay token: the name of the person whose drop this is. */
  for?: string;
}

export interface Spawn {
  type: "spawn";
  zone?: string;
  x?: number;
  y?: number;
  vx?: number;
  vy?: number;
  radius?: number;
  color?: Color;
  count?: number;
}

export type PlayerCommand =
  | Drop
  | Spawn
  | { type: "profile"; name?: string; color?: Color }
  | { type: "enter"; code?: string; for?: string };

export type HostCommand =
  | { type: "pause" | "resume" | "step" | "lock" | "unlock" | "close_joining" | "open_joining" }
  /** `speed` is the share of ticks that step the world, from 0.05 to 1. */
  | { type: "set_speed"; speed: number }
  | { type: "clear"; zone?: string }
  | { type: "rename"; player: number; name: string }
  | { type: "kick"; player: number }
  /** A built-in scene's name, a scene, or a scene file's text as `text`. It starts a new round. */
  | { type: "set_scene"; scene?: string | SceneFile; text?: string }
  /** `drops_per_player` is for each round, 0 for no limit; `drop_count` is a guest's top `count`. */
  | { type: "set_limits"; drops_per_player?: number; drop_count?: number }
  | { type: "new_round" }
  /** `names` is a list's text, in place of entry by phone; `codes` is how many codes to make. */
  | { type: "open_raffle"; prizes: string[]; zone?: string; names?: string; codes?: number }
  | { type: "close_raffle" }
  /** Closes entries if they are open. `countdown` is in seconds. */
  | { type: "start_raffle"; countdown?: number }
  /** `place` counts from 1. */
  | { type: "redraw"; place: number }
  /** Takes a finished raffle off the screens, or abandons an unfinished one. */
  | { type: "end_raffle" }
  | { type: "issue_relay_token" }
  | { type: "revoke_relay_tokens" };

/** Changes the fields that it gives, for this connection. Its `ack` has no `tick`. */
export type Subscribe = { type: "subscribe" } & Subscription;

/** On the wire each command also has a string `id`. */
export type Command = PlayerCommand | HostCommand | Subscribe;

// Server to client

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

// HTTP answers. A failure is an `ErrorMessage` with a fitting status.

/** `GET api/state` */
export interface State {
  tick: number;
  round: number;
  viewers: number;
  zones: Totals["zones"];
  leaderboard: Leader[];
}

/** `POST api/players`, with an optional `{name, color}` */
export interface NewPlayer {
  player: Player;
  token: string;
}

/** `GET api/results?after=&limit=&round=`; the host's `api/results.csv?round=` has them all */
export interface Results {
  results: Landed[];
  next: number;
  more: boolean;
}

/** `GET api/players`, for the host: those connected, in this round or in the current raffle */
export interface Players {
  players: (Leader & { present: boolean; kicked: boolean })[];
}

/** `GET api/rounds`, newest first */
export interface Rounds {
  rounds: {
    round: number;
    scene: string;
    started: string;
    ended: string | null;
    results: number;
    leaderboard: Leader[];
  }[];
}

/** `GET api/raffles`, newest first; `api/raffles/ID` is the record that `verify` reads */
export interface Raffles {
  raffles: {
    id: number;
    opened: string;
    phase: Raffle["phase"] | "abandoned";
    entrant_count: number;
    winners: Winner[];
  }[];
}

/** `GET api/raffles/ID/codes`, for the host */
export interface RaffleCodes {
  codes: { code: string; used: boolean }[];
}

/** `GET api/odds?zone=&x=`: where lone balls dropped at `x` landed; `x` is null for random aim */
export interface Odds {
  zone: string;
  x: number | null;
  drops: number;
  slots: number[];
}

/** `GET api/scenes`. `POST api/scenes/check` (host) turns a scene file's text into a `Scene`. */
export interface BuiltInScenes {
  scenes: { name: string; scene: SceneFile }[];
}

/** `GET api/join`: the link that other devices can open, or why there is none */
export interface JoinLink {
  url: string | null;
  reason: "loopback" | "container" | null;
}

/** `GET api/stats`, for the host: rates are over the last second */
export interface Stats {
  tick_ms: number;
  skipped_ticks: number;
  viewers: number;
  balls: number;
  bytes_per_second: number;
}
