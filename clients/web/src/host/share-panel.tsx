import { useState } from "preact/hooks";
import { CANNOT_JOIN, OpenUpAdvice, useJoinLink } from "../event/join";
import { QrCode } from "../event/qr-code";
import { Button } from "../ui/button";
import { localize } from "../ui/i18n";
import { Icon } from "../ui/icon";
import { BASE } from "../ui/memory";
import { order } from "../ui/order";
import { Card, CopyField, Guarded, type PanelProps } from "./parts";

const t = localize(
  {
    invite: "Invite players",
    join: "Join link",
    joinHint: "Anyone with this link can play.",
    displays: "Displays",
    screen: "Big screen",
    screenHint: "For a projector or a TV.",
    overlay: "Stream overlay",
    overlayHint: "Add it to OBS as a browser source. Its background is transparent.",
    open: (what: string) => `Open: ${what}`,
    relays: "Chat relays",
    relaysAbout: "A relay token lets a bot drop and enter raffles for the people in a chat.",
    relayToken: "Relay token",
    relayTokenHint: "Copy it now: it is shown only once.",
    issue: "Issue a token",
    revoked: "Relay tokens revoked",
    revoking: {
      title: "Revoke all relay tokens?",
      detail: "Every relay stops working until you give it a new token. Scores are kept.",
      action: "Revoke all",
    },
    signOut: {
      title: "Sign out of this browser?",
      detail: "The game goes on. You will need the host link to come back.",
      action: "Sign out",
    },
  },
  {
    invite: "邀请玩家",
    join: "加入链接",
    joinHint: "任何人都可以通过此链接参与。",
    displays: "展示",
    screen: "大屏幕",
    screenHint: "用于投影仪或电视。",
    overlay: "直播叠加层",
    overlayHint: "在 OBS 中添加为浏览器源，背景透明。",
    open: (what) => `打开：${what}`,
    relays: "聊天转发",
    relaysAbout: "转发令牌可让机器人代表聊天室里的观众投球和报名抽奖。",
    relayToken: "转发令牌",
    relayTokenHint: "请立即复制，它只显示一次。",
    issue: "签发令牌",
    revoked: "转发令牌已撤销",
    revoking: {
      title: "撤销所有转发令牌？",
      detail: "所有转发将停止，直到获得新令牌。得分保留。",
      action: "全部撤销",
    },
    signOut: {
      title: "在此浏览器退出？",
      detail: "游戏会继续。再次进入需要主持人链接。",
      action: "退出",
    },
  },
);

function Relays({ client }: PanelProps) {
  const [token, setToken] = useState<string>();
  const issue = async () => setToken((await order(client, { type: "issue_relay_token" }))?.token);
  const revoke = async () => {
    if (await order(client, { type: "revoke_relay_tokens" }, t.revoked)) setToken(undefined);
  };
  return (
    <Card title={t.relays}>
      <p class="muted">{t.relaysAbout}</p>
      {token && <CopyField label={t.relayToken} hint={t.relayTokenHint} value={token} />}
      <div class="row">
        <Button icon="plus" onClick={issue}>
          {t.issue}
        </Button>
        <Guarded kind="quiet" question={t.revoking} onConfirm={revoke}>
          {t.revoking.action}
        </Guarded>
      </div>
    </Card>
  );
}

export function SharePanel({ client, onSignOut }: PanelProps & { onSignOut: () => void }) {
  const link = useJoinLink(client);
  return (
    <>
      {link?.url && (
        <Card title={t.invite}>
          <div class="invite">
            <QrCode url={link.url} />
            <CopyField label={t.join} hint={t.joinHint} value={link.url} />
          </div>
        </Card>
      )}
      {link && !link.url && (
        <Card title={CANNOT_JOIN}>
          <OpenUpAdvice reason={link.reason} />
        </Card>
      )}
      <Card title={t.displays}>
        {(["screen", "overlay"] as const).map((page) => (
          <CopyField
            key={page}
            label={t[page]}
            hint={t[`${page}Hint`]}
            value={new URL(page, link?.url ?? BASE).href}
          >
            <a
              class="button button-icon"
              href={page}
              target="_blank"
              rel="noopener"
              title={t.open(t[page])}
            >
              <Icon name="open" />
            </a>
          </CopyField>
        ))}
      </Card>
      <Relays client={client} />
      <div class="row">
        <Guarded kind="quiet" icon="lock" question={t.signOut} onConfirm={onSignOut}>
          {t.signOut.action}
        </Guarded>
      </div>
    </>
  );
}
