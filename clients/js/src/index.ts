export { Client, connect } from "./client.js";
export type { ClientEvents, ClientOptions, ClientSubscription, Dropped } from "./client-types.js";
export { BallworldError } from "./error.js";
export { Api } from "./http.js";
export type { Connection } from "./link.js";
export { Playback } from "./playback/playback.js";
export { type Frame, type Roster, SnapshotDecoder } from "./snapshot/decoder.js";
export type { Departure, WorldView, ZoneView } from "./view.js";
export * from "./wire/index.js";
