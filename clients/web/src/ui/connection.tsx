import type { Client } from "ballworld";
import { Badge } from "./badge";
import { localize } from "./i18n";
import { explain } from "./refusals";
import { useLive } from "./use-client";

const t = localize(
  {
    connecting: "Connecting…",
    live: "Live",
    reconnecting: "Reconnecting…",
    closed: "Disconnected",
    storage: "On hold: the server cannot save results. Nothing is lost.",
    feed: "On hold: waiting for the main server.",
    paused: "Paused",
    locked: "Locked by the host",
    slow: (speed: number) => `Slow motion ×${speed}`,
  },
  {
    connecting: "连接中…",
    live: "在线",
    reconnecting: "重新连接中…",
    closed: "已断开",
    storage: "已暂缓：服务器无法保存结果，数据不会丢失。",
    feed: "已暂缓：正在等待主服务器。",
    paused: "已暂停",
    locked: "主持人已锁定",
    slow: (speed) => `慢动作 ×${speed}`,
  },
);

const TONES = {
  connecting: "plain",
  live: "good",
  reconnecting: "gold",
  closed: "danger",
} as const;

export function ConnectionBadge({ client }: { client: Client }) {
  const connection = useLive(client, "connection");
  return (
    <span role="status" data-connection={connection}>
      <Badge tone={TONES[connection]} icon={connection === "live" ? "signal" : "alert"}>
        {t[connection]}
      </Badge>
    </span>
  );
}

/** Why the world is not running as usual: closed, holding, paused, slowed or locked. */
export function WorldNotices({ client }: { client: Client }) {
  const status = useLive(client, "status");
  const closed = useLive(client, "connection") === "closed";
  return (
    <div class="notices" role="status">
      {closed && <Badge tone="danger">{explain(client.closeReason)}</Badge>}
      {status?.hold && (
        <Badge tone="danger" icon="alert">
          {t[status.hold.code]}
        </Badge>
      )}
      {status?.paused && (
        <Badge tone="gold" icon="pause">
          {t.paused}
        </Badge>
      )}
      {status && status.speed < 1 && (
        <Badge tone="gold" icon="clock">
          {t.slow(Number(status.speed.toFixed(2)))}
        </Badge>
      )}
      {status?.locked && (
        <Badge tone="gold" icon="lock">
          {t.locked}
        </Badge>
      )}
    </div>
  );
}
