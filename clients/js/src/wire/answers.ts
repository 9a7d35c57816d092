// HTTP answers. A failure is an `ErrorMessage` with a fitting status.
import type { Landed, Leader, Player, Raffle, Totals, Winner } from "./messages.js";
import type { SceneFile } from "./scene.js";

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
