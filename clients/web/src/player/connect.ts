import { Api, type Client } from "ballworld";
import { useEffect, useState } from "preact/hooks";
import { BASE, recall } from "../ui/memory";
import { useClient } from "../ui/use-client";

/** The host's token, if this browser has one that still works: a stale one must not stop play. */
function useHostToken(): string | undefined {
  const [working, setWorking] = useState<string>();
  useEffect(() => {
    const token = recall("host-key");
    if (!token) return;
    new Api(BASE, token).stats().then(
      () => setWorking(token),
      () => setWorking(undefined),
    );
  }, []);
  return working;
}

/** Connects with no zones; the page asks for those it shows. */
export function usePlayerClient(): Client {
  // A token carries the current name and colour, so these are only for a new player.
  const profile = recall("player-token") ? {} : { name: recall("name"), color: recall("color") };
  return useClient("player", { ...profile, hostToken: useHostToken(), zones: [] });
}
