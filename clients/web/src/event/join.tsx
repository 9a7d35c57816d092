import type { Client, JoinLink } from "ballworld";
import { localize } from "../ui/i18n";
import { useLive } from "../ui/use-client";
import { useFetched } from "./use-fetched";

const t = localize(
  {
    closed: "Phones cannot join yet",
    loopback: "Only this computer can reach the server. To open it to your network, restart it:",
    container:
      "The server is in a container. Open this page by this computer's network address, or restart it with:",
    address: "YOUR-ADDRESS",
  },
  {
    closed: "手机暂时无法加入",
    loopback: "目前只有本机能访问服务器。要向局域网开放，请这样重启：",
    container: "服务器运行在容器中。请用本机的局域网地址打开此页，或带上以下设置重启：",
    address: "本机地址",
  },
);

export const CANNOT_JOIN = t.closed;

/** Asked for again on each connection, since a restart is what opens the server up. */
export function useJoinLink(client: Client): JoinLink | undefined {
  const connection = useLive(client, "connection");
  return useFetched(() => client.api.join(), [client, connection]);
}

/** A link as people would type it. Browsers assume plain HTTP for an address with a port. */
export function spokenLink(url: string): string {
  return url.replace(/^http:\/\//, "").replace(/\/$/, "");
}

/** What to do in place of scanning a code that would lead nowhere. */
export function OpenUpAdvice({ reason }: Pick<JoinLink, "reason">) {
  const port = location.port || "80";
  return (
    <div class="open-up">
      <p>{t[reason ?? "loopback"]}</p>
      <code>
        {reason === "container"
          ? `BALLWORLD_PUBLIC_URL=http://${t.address}:${port}/`
          : `ballworld serve --listen 0.0.0.0:${port}`}
      </code>
    </div>
  );
}
