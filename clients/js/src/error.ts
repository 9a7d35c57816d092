import type { ErrorCode } from "./wire/index.js";

/** A refusal by the server, or `closed` once the client has stopped. */
export class BallworldError extends Error {
  override readonly name = "BallworldError";
  readonly code: ErrorCode | "closed";
  /** The value at fault, such as `zones[0].board.rows`. */
  readonly path: string | undefined;

  constructor(cause: { code: ErrorCode | "closed"; message: string; path?: string }) {
    super(cause.message);
    this.code = cause.code;
    this.path = cause.path;
  }
}
