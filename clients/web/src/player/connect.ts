import type { Client } from "ballworld";
import { useEffect, useState } from "preact/hooks";
import { HOST_KEY, recall } from "../ui/memory";
import { useClient, useLive } from "../ui/use-client";

/** Connects with no zones; the page asks for those it shows. */
export function usePlayerClient(): Client {
  const [hostToken, setHostToken] = useState(() => recall(HOST_KEY));
  // A token carries the current name and colour, so these are only for a new player.
  const profile = recall("player-token") ? {} : { name: recall("name"), color: recall("color") };
  const client = useClient("player", { ...profile, hostToken, zones: [] });
  const closed = useLive(client, "connection") === "closed";
  // A host's token that no longer works must not stop play.
  useEffect(() => {
    if (client.closeReason?.code === "unauthorized") setHostToken(undefined);
  }, [client, closed]);
  return client;
}
