import { useEffect, useState } from "preact/hooks";
import { HOST_KEY, recall, remember } from "../ui/memory";
import { useClient, useLive } from "../ui/use-client";
import { Console } from "./console";
import { SignIn } from "./sign-in";

/** The token in a host link, or in that link's fragment. */
function tokenIn(link: string): string | undefined {
  const [, encoded] = link.split("#token=");
  return encoded && (new URLSearchParams(`t=${encoded}`).get("t") ?? undefined);
}

/** This page may be projected or streamed, so the token must not stay in the address bar. */
function takeTokenFromAddress(): string | undefined {
  const token = tokenIn(location.hash);
  if (token) history.replaceState(null, "", location.pathname + location.search);
  return token;
}

interface SessionProps {
  token: string;
  onEnd: (why: "refused" | "signed-out") => void;
}

function Session({ token, onEnd }: SessionProps) {
  const client = useClient("host", { hostToken: token, zones: [] });
  const role = useLive(client, "player")?.role;
  const closed = useLive(client, "connection") === "closed";
  useEffect(() => {
    if (closed && client.closeReason?.code === "unauthorized") onEnd("refused");
    else if (role === "host") remember(HOST_KEY, token);
  }, [client, closed, role]);
  return <Console client={client} onSignOut={() => onEnd("signed-out")} />;
}

export function Host() {
  const [token, setToken] = useState(() => takeTokenFromAddress() ?? recall(HOST_KEY));
  const [refused, setRefused] = useState(false);

  // A link pasted into a tab that is already here changes only the fragment.
  useEffect(() => {
    const follow = () => setToken((old) => takeTokenFromAddress() ?? old);
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);

  if (!token) {
    return <SignIn refused={refused} onSubmit={(text) => setToken(tokenIn(text) ?? text)} />;
  }
  const end: SessionProps["onEnd"] = (why) => {
    if (recall(HOST_KEY) === token) remember(HOST_KEY, undefined);
    setRefused(why === "refused");
    setToken(undefined);
  };
  return <Session key={token} token={token} onEnd={end} />;
}
