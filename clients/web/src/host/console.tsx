import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { hasLesson, Lesson } from "../classroom/lesson";
import { useShownZone } from "../event/shown-zone";
import type { Aids } from "../stage/props";
import { Badge } from "../ui/badge";
import { ConnectionBadge } from "../ui/connection";
import { localize } from "../ui/i18n";
import { Icon, type IconName, Logo } from "../ui/icon";
import { roundTitle } from "../ui/leaderboard";
import { Tabs } from "../ui/tabs";
import { useLive } from "../ui/use-client";
import { useMediaQuery } from "../ui/use-media-query";
import { GamePanel } from "./game-panel";
import { HistoryPanel } from "./history-panel";
import { Monitor } from "./monitor";
import type { PanelProps } from "./parts";
import { PlayersPanel } from "./players-panel";
import { RafflePanel } from "./raffle/raffle-panel";
import { ScenePanel } from "./scene/scene-panel";
import { SharePanel } from "./share-panel";

const t = localize(
  {
    title: "Host",
    sections: "Sections",
    screen: "Big screen",
    game: "Game",
    raffle: "Raffle",
    players: "Players",
    scene: "Scene",
    share: "Share",
    history: "History",
  },
  {
    title: "主持台",
    sections: "栏目",
    screen: "大屏幕",
    game: "游戏",
    raffle: "抽奖",
    players: "玩家",
    scene: "场景",
    share: "分享",
    history: "记录",
  },
);

const ICONS = {
  game: "sliders",
  raffle: "ticket",
  players: "people",
  scene: "pegs",
  share: "signal",
  history: "clock",
} satisfies Record<string, IconName>;

type Section = keyof typeof ICONS;

const TABS = (Object.keys(ICONS) as Section[]).map((key) => ({
  key,
  label: t[key],
  icon: ICONS[key],
}));

export function Console({ client, onSignOut }: PanelProps & { onSignOut: () => void }) {
  const [section, setSection] = useState<Section>("game");
  const visited = useRef(new Set<Section>()).current.add(section);
  const round = useLive(client, "status")?.round;
  const [wanted, setWanted] = useState<string | null>(null);
  const [aids, setAids] = useState<Aids>({});
  const zone = useShownZone(client, wanted);
  const roomForBoth = useMediaQuery("(min-width: 60rem)");

  /** A form stays mounted while out of sight, so that what was typed into it is kept. */
  const panel = (key: Section, content: ComponentChildren, isForm = false) =>
    (isForm ? visited.has(key) : key === section) && (
      <div class="stack" role="tabpanel" aria-label={t[key]} hidden={key !== section}>
        {content}
      </div>
    );

  return (
    <div class="console">
      <header class="row">
        <h1 class="row">
          <Logo />
          <Badge>{t.title}</Badge>
        </h1>
        {round !== undefined && <strong class="muted">{roundTitle(round)}</strong>}
        <ConnectionBadge client={client} />
        <a class="button button-small" href="screen" target="_blank" rel="noopener">
          <Icon name="screen" />
          {t.screen}
        </a>
      </header>
      {zone && (
        <main>
          <Tabs label={t.sections} tabs={TABS} selected={section} onSelect={setSection} />
          {(roomForBoth || section === "game") && (
            <Monitor client={client} zone={zone} aids={aids} onZone={setWanted} />
          )}
          <div class="panels">
            {panel(
              "game",
              <GamePanel client={client}>
                {hasLesson(zone) && (
                  <Lesson client={client} zone={zone} aids={aids} onAids={setAids} />
                )}
              </GamePanel>,
            )}
            {panel("raffle", <RafflePanel client={client} />, true)}
            {panel("players", <PlayersPanel client={client} />)}
            {panel("scene", <ScenePanel client={client} />, true)}
            {panel("share", <SharePanel client={client} onSignOut={onSignOut} />)}
            {panel("history", <HistoryPanel client={client} />)}
          </div>
        </main>
      )}
    </div>
  );
}
