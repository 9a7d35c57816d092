// What a client sends on its socket.
import type { Color, SceneFile } from "./scene.js";

export const PROTOCOL = 1;

export type SnapshotForm = "binary" | "json" | "none";
export type EventFilter = "all" | "mine" | "none";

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
