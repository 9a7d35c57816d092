import { Client, type ClientOptions } from "ballworld";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { BASE, recall, remember } from "./memory";

/** Each has a remembered token of its own, so a host can also play in the same browser. */
type Identity = "player" | "host" | "display";

const REOPEN_MS = 3000;

/** Joins the cancellations that subscriptions return into one, for an effect to return. */
export const cancelAll =
  (...cancels: (() => void)[]) =>
  () => {
    for (const cancel of cancels) cancel();
  };

/**
 * Connects as the same player as last time, and stops snapshots while the tab is hidden.
 * `options` is read on connecting: later changes go through `client.subscribe`.
 */
export function useClient(identity: Identity, options: ClientOptions = {}): Client {
  const [attempt, setAttempt] = useState(0);
  const key = `${identity}-token`;
  const client = useMemo(
    () =>
      new Client(BASE, {
        events: "mine",
        token: recall(key),
        listed: identity !== "display",
        ...options,
      }),
    [attempt, options.hostToken],
  );

  useLayoutEffect(() => {
    let timer: number | undefined;
    const followVisibility = () => client.setHidden(document.hidden);
    // Nobody is there to reload a display that the host has turned away.
    const reopenDisplay = () => {
      if (identity !== "display") return;
      if (client.closeReason?.code === "kicked") remember(key, undefined);
      timer = window.setTimeout(() => setAttempt(attempt + 1), REOPEN_MS);
    };
    followVisibility();
    document.addEventListener("visibilitychange", followVisibility);
    return cancelAll(
      client.on("player", () => remember(key, client.token)),
      client.on("connection", (state) => state === "closed" && reopenDisplay()),
      () => document.removeEventListener("visibilitychange", followVisibility),
      () => clearTimeout(timer),
      () => client.close(),
    );
  }, [client]);

  return client;
}

type LiveField = "connection" | "player" | "scene" | "status" | "totals" | "raffle";

/** A field of the client; the component renders again when it changes. */
export function useLive<Key extends LiveField>(client: Client, key: Key): Client[Key] {
  const [, setChanges] = useState(0);
  const rendered = client[key];
  useEffect(() => {
    const renderAgain = () => setChanges((count) => count + 1);
    if (client[key] !== rendered) renderAgain(); // effects run a frame late
    return client.on(key, renderAgain);
  }, [client, key]);
  return rendered;
}
