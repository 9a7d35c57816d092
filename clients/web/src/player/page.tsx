import type { Client, Raffle, Scene, Zone } from "ballworld";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { hasLesson, Lesson } from "../classroom/lesson";
import { useDrawnRaffle } from "../stage/drawn-raffle";
import type { Aids } from "../stage/props";
import { zoneTitle } from "../stage/strings";
import { isRaffleBoard } from "../stage/zones";
import { WorldNotices } from "../ui/connection";
import { Tabs } from "../ui/tabs";
import { useLive } from "../ui/use-client";
import { useMediaQuery } from "../ui/use-media-query";
import { Arena } from "./arena";
import { usePlayerClient } from "./connect";
import { Header } from "./header";
import { PlayBar } from "./play-bar";
import { RaffleCard } from "./raffle-card";
import { Standings } from "./standings";
import { t } from "./strings";

const WIDE = "(min-width: 960px) and (min-height: 520px)";
/** More zones than this become tabs on any screen. */
const MAX_SIDE_BY_SIDE = 4;
/** The tab of the standings; zones' tabs are their indices. */
const SCORES_TAB = -1;

export function PlayerPage() {
  const client = usePlayerClient();
  const scene = useLive(client, "scene");
  const wide = useMediaQuery(WIDE);
  const [sound, setSound] = useState(false);
  return (
    <div class={wide ? "player player-wide" : "player player-narrow"}>
      <Header client={client} sound={sound} onSound={setSound} />
      <main>
        <WorldNotices client={client} />
        {scene && <World client={client} scene={scene} wide={wide} sound={sound} />}
      </main>
    </div>
  );
}

/** The tab in view, which turns to a raffle's board as its countdown begins. */
function useTab(zones: Zone[], raffle: Raffle | null, wide: boolean) {
  const [chosen, setTab] = useState(0);
  const raffleBoard = zones.findIndex((zone) => isRaffleBoard(raffle, zone));
  useEffect(() => {
    if (raffleBoard >= 0) setTab(raffleBoard);
  }, [raffleBoard]);
  const exists = chosen === SCORES_TAB ? !wide : chosen < zones.length;
  return { tab: exists ? chosen : 0, setTab, raffleBoard };
}

function World(props: { client: Client; scene: Scene; wide: boolean; sound: boolean }) {
  const { client, wide, sound } = props;
  const { zones } = props.scene;
  const raffle = useDrawnRaffle(client);
  const { tab, setTab, raffleBoard } = useTab(zones, raffle, wide);
  const [studying, setStudying] = useState<string>();
  const [aids, setAids] = useState<Aids>({ arrows: true, trace: true });
  const [followOwn, setFollowOwn] = useState(true);

  const tabbed = !wide || zones.length > MAX_SIDE_BY_SIDE;
  const alone =
    zones[raffleBoard] ?? zones.find((zone) => zone.name === studying && hasLesson(zone));
  const shown = tabbed ? zones.filter((_, index) => index === tab) : alone ? [alone] : zones;
  const playable = shown.filter((zone) => zone !== zones[raffleBoard]);
  const lesson =
    playable.find((zone) => zone.name === studying && hasLesson(zone)) ??
    playable.find((zone) => zone.rule === "galton");

  const names = shown.map((zone) => zone.name);
  useLayoutEffect(() => client.subscribe({ zones: names }), [client, JSON.stringify(names)]);

  const tabs = zones.map((zone, key) => ({ key, label: zoneTitle(zone) }));
  const scored = zones.some((zone) => zone.board);
  return (
    <>
      {shown.length > 0 && (
        <Arena
          client={client}
          zones={shown}
          stageProps={(zone) => ({
            sound,
            followOwn: followOwn && zone === zones[raffleBoard],
            ...(zone === lesson &&
              (zone.rule === "galton" ? { trace: aids.trace } : { arrows: aids.arrows })),
          })}
          studying={studying}
          onStudy={setStudying}
        />
      )}
      <div class="side">
        {raffle && (
          <RaffleCard
            client={client}
            raffle={raffle}
            following={followOwn}
            onFollow={setFollowOwn}
          />
        )}
        <PlayBar
          client={client}
          zone={lesson ? undefined : (playable.find((zone) => zone.board) ?? playable[0])}
        />
        {lesson && (
          <div class="card">
            <Lesson client={client} zone={lesson} aids={aids} onAids={setAids} />
          </div>
        )}
        {(wide || tab === SCORES_TAB) && <Standings client={client} scored={scored} />}
      </div>
      {tabbed && (
        <Tabs
          label={t.zones}
          tabs={wide ? tabs : [...tabs, { key: SCORES_TAB, label: scored ? t.scores : t.players }]}
          selected={tab}
          onSelect={setTab}
        />
      )}
    </>
  );
}
