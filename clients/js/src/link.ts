/** `closed` is final; after any other state the client goes on trying by itself. */
export type Connection = "connecting" | "live" | "reconnecting" | "closed";
