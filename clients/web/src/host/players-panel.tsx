import type { Players } from "ballworld";
import { useState } from "preact/hooks";
import { useFetched } from "../event/use-fetched";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { FormDialog } from "../ui/dialog";
import { counted, formatNumber, localize } from "../ui/i18n";
import { Ball } from "../ui/icon";
import { TextField } from "../ui/inputs";
import { shownName } from "../ui/names";
import { order } from "../ui/order";
import { explain } from "../ui/refusals";
import { Card, Guarded, type PanelProps } from "./parts";

const t = localize(
  {
    title: (count: number) => counted(count, "player"),
    search: "Find a player",
    nobody: "Nobody by that name",
    more: (count: number) => `${formatNumber(count)} more: search to find them.`,
    name: "Name",
    score: "Score",
    drops: "Drops",
    actions: "Actions",
    you: "You",
    away: "Away",
    kicked: "Removed",
    rename: "Rename",
    renameOne: (name: string) => `Rename ${name}`,
    renameHint: "They will not be able to change it back.",
    kickOne: (name: string) => `Remove ${name}`,
    kicking: (name: string) => ({
      title: `Remove ${name}?`,
      detail:
        "Their falling balls land first. They are disconnected and cannot return as this player.",
      action: "Remove",
    }),
  },
  {
    title: (count) => `${formatNumber(count)} 位玩家`,
    search: "查找玩家",
    nobody: "没有这个名字的玩家",
    more: (count) => `还有 ${formatNumber(count)} 位，可通过搜索查找。`,
    name: "名字",
    score: "得分",
    drops: "投球",
    actions: "操作",
    you: "你",
    away: "离线",
    kicked: "已移出",
    rename: "改名",
    renameOne: (name) => `为 ${name} 改名`,
    renameHint: "该玩家之后不能自行改名。",
    kickOne: (name) => `移出 ${name}`,
    kicking: (name) => ({
      title: `移出 ${name}？`,
      detail: "其正在下落的球会先落定。该玩家将被断开，且不能再以此身份加入。",
      action: "移出",
    }),
  },
);

const REFRESH_MS = 2000;
const MAX_ROWS = 100;

type Listed = Players["players"][number];
type PlayerProps = PanelProps & { player: Listed; onDone: () => void };

function RenameDialog({ client, player, onDone }: PlayerProps) {
  const [name, setName] = useState(player.name);
  const [error, setError] = useState<string>();
  const rename = () =>
    client
      .send({ type: "rename", player: player.id, name })
      .then(onDone, (failure) => setError(explain(failure)));
  return (
    <FormDialog
      title={t.renameOne(player.name)}
      action={t.rename}
      onSubmit={rename}
      onClose={onDone}
    >
      <TextField label={t.name} hint={t.renameHint} error={error} value={name} onValue={setName} />
    </FormDialog>
  );
}

function PlayerRow({ client, player, onDone, onRename }: PlayerProps & { onRename: () => void }) {
  const isHost = player.id === client.player?.id;
  return (
    <tr>
      <th scope="row">
        <div class="row no-wrap">
          <Ball color={player.color} />
          <bdi class="truncate">{player.name}</bdi>
          {isHost && <Badge>{t.you}</Badge>}
          {player.kicked && <Badge tone="danger">{t.kicked}</Badge>}
          {!player.kicked && !player.present && <Badge>{t.away}</Badge>}
        </div>
      </th>
      <td class="number">{formatNumber(player.score)}</td>
      <td class="number">{formatNumber(player.drops)}</td>
      <td>
        <Button
          kind="quiet"
          size="small"
          icon="edit"
          label={t.renameOne(player.name)}
          onClick={onRename}
        />
        <Guarded
          kind="quiet"
          size="small"
          icon="close"
          label={t.kickOne(player.name)}
          disabled={isHost || player.kicked}
          question={t.kicking(player.name)}
          onConfirm={() => order(client, { type: "kick", player: player.id }).then(onDone)}
        />
      </td>
    </tr>
  );
}

export function PlayersPanel({ client }: PanelProps) {
  const [changes, setChanges] = useState(0);
  const [search, setSearch] = useState("");
  const [renaming, setRenaming] = useState<Listed>();
  const players = useFetched(() => client.api.players(), [client, changes], REFRESH_MS)?.players;
  if (!players) return null;

  // In order of joining, newest first: rows that followed the score would move under the pointer.
  const found = players
    .map((player) => ({ ...player, name: shownName(player.name) }))
    .filter(({ name }) => name.toLowerCase().includes(search.trim().toLowerCase()))
    .sort((a, b) => b.id - a.id);
  const done = () => {
    setRenaming(undefined);
    setChanges((count) => count + 1);
  };
  const searchBox = (
    <input
      type="search"
      class="search"
      aria-label={t.search}
      placeholder={t.search}
      onInput={(event) => setSearch(event.currentTarget.value)}
    />
  );
  return (
    <Card title={t.title(players.length)} aside={searchBox}>
      <table class="players">
        <thead>
          <tr class="eyebrow">
            <th scope="col">{t.name}</th>
            <th scope="col">{t.score}</th>
            <th scope="col">{t.drops}</th>
            <th scope="col">
              <span class="visually-hidden">{t.actions}</span>
            </th>
          </tr>
        </thead>
        <tbody>
          {found.slice(0, MAX_ROWS).map((player) => (
            <PlayerRow
              key={player.id}
              client={client}
              player={player}
              onDone={done}
              onRename={() => setRenaming(player)}
            />
          ))}
        </tbody>
      </table>
      {found.length === 0 && <p class="empty">{t.nobody}</p>}
      {found.length > MAX_ROWS && <p class="empty">{t.more(found.length - MAX_ROWS)}</p>}
      {renaming && <RenameDialog client={client} player={renaming} onDone={done} />}
    </Card>
  );
}
