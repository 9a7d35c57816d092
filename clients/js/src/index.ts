export { Client, type ClientEvents, type ClientOptions, connect, type Dropped } from "./client.js";
export { BallworldError } from "./error.js";
export { Api } from "./http.js";
export type { Connection } from "./link.js";
export * from "./messages.js";
export type { Departure, WorldView, ZoneView } from "./view.js";
