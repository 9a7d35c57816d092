import type { Client } from "ballworld";
import { CANNOT_JOIN, OpenUpAdvice, spokenLink, useJoinLink } from "../event/join";
import { QrCode } from "../event/qr-code";
import { localize } from "../ui/i18n";
import { Icon } from "../ui/icon";
import { useLive } from "../ui/use-client";

const JOINING_CLOSED = localize("Joining is closed", "已停止加入");

/** The join link as a code and in writing, or why scanning would not get anyone in. */
export function Invitation({ client, title }: { client: Client; title: string }) {
  const link = useJoinLink(client);
  const joining = useLive(client, "status")?.joining ?? true;
  if (!link) return <div class="invitation" />;
  if (!link.url) {
    return (
      <section class="card invitation">
        <Icon name="alert" />
        <h2>{CANNOT_JOIN}</h2>
        <OpenUpAdvice reason={link.reason} />
      </section>
    );
  }
  if (!joining) {
    return (
      <section class="card invitation">
        <Icon name="lock" />
        <h2>{JOINING_CLOSED}</h2>
      </section>
    );
  }
  const spoken = spokenLink(link.url);
  return (
    <section class="card invitation">
      <h2>{title}</h2>
      <QrCode url={link.url} />
      <p class="join-link" style={{ "--letters": String(spoken.length) }}>
        {spoken}
      </p>
    </section>
  );
}
