import type { Raffle } from "ballworld";
import { render } from "preact";
import { spokenLink, useJoinLink } from "../../event/join";
import { QrCode } from "../../event/qr-code";
import { useFetched } from "../../event/use-fetched";
import { Button } from "../../ui/button";
import { formatNumber, localize } from "../../ui/i18n";
import { DownloadButton } from "../files";
import { Card, type PanelProps } from "../parts";

const t = localize(
  {
    title: "Entry codes",
    unused: (count: number, total: number) =>
      `${formatNumber(count)} of ${formatNumber(total)} unused. Give one to each person.`,
    save: "Save as text",
    print: "Print tickets",
    ticket: "Raffle ticket",
  },
  {
    title: "报名码",
    unused: (count, total) =>
      `共 ${formatNumber(total)} 个，${formatNumber(count)} 个未使用。每人发一个。`,
    save: "保存为文本",
    print: "打印抽奖券",
    ticket: "抽奖券",
  },
);

const REFRESH_MS = 3000;
const CODES_SHOWN = 24;

/** Prints a ticket for each code, whose QR code opens the player's page with it filled in. */
function printTickets(codes: string[], url: string | null | undefined): void {
  const sheet = Object.assign(document.createElement("div"), { className: "tickets" });
  const tickets = codes.map((code) => (
    <div key={code}>
      {url && <QrCode quick url={`${url}#code=${code}`} />}
      <p>
        {t.ticket}
        <code>{code}</code>
        {url && spokenLink(url)}
      </p>
    </div>
  ));
  render(tickets, sheet);
  document.body.append(sheet);
  addEventListener("afterprint", () => sheet.remove(), { once: true });
  print();
}

export function Codes({ client, raffle }: PanelProps & { raffle: Raffle }) {
  const url = useJoinLink(client)?.url;
  const all = useFetched(
    () => client.api.raffleCodes(raffle.id),
    [client, raffle.id],
    REFRESH_MS,
  )?.codes;
  if (!all) return null;
  const unused = all.filter(({ used }) => !used).map(({ code }) => code);
  return (
    <Card title={t.title}>
      <p class="muted">{t.unused(unused.length, all.length)}</p>
      <ul class="codes">
        {unused.slice(0, CODES_SHOWN).map((code) => (
          <li key={code}>
            <code>{code}</code>
          </li>
        ))}
      </ul>
      <div class="row">
        <Button size="small" icon="ticket" onClick={() => printTickets(unused, url)}>
          {t.print}
        </Button>
        <DownloadButton
          file={`raffle-${raffle.id}-codes.txt`}
          content={() => new Blob([`${unused.join("\r\n")}\r\n`])}
        >
          {t.save}
        </DownloadButton>
      </div>
    </Card>
  );
}
