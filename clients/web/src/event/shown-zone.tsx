import type { Client, Zone } from "ballworld";
import { useEffect } from "preact/hooks";
import { zoneTitle } from "../stage/strings";
import { isRaffleBoard, takesDrops } from "../stage/zones";
import { localize } from "../ui/i18n";
import { Tabs } from "../ui/tabs";
import { useLive } from "../ui/use-client";

const ZONES = localize("Zones", "区域");

/** The zone in `?zone=`, if the page's address names one. */
export const ZONE_IN_ADDRESS = new URLSearchParams(location.search).get("zone");

/** A raffle's board while it is drawn; or else the zone wanted, the first board or the first zone. */
export function useShownZone(client: Client, wanted: string | null): Zone | undefined {
  const zones = useLive(client, "scene")?.zones ?? [];
  const raffle = useLive(client, "raffle");
  const zone =
    zones.find((each) => isRaffleBoard(raffle, each)) ??
    zones.find(({ name }) => name === wanted) ??
    zones.find(takesDrops) ??
    zones.at(0);
  useEffect(() => {
    if (zone) client.subscribe({ zones: [zone.name] });
  }, [client, zone?.name]);
  return zone;
}

export interface ZoneChoice {
  client: Client;
  zone: Zone | undefined;
  onZone: (name: string) => void;
}

/** Renders nothing where there is no choice to make. */
export function ZoneTabs({ client, zone, onZone }: ZoneChoice) {
  const tabs =
    client.scene?.zones.map((each) => ({ key: each.name, label: zoneTitle(each) })) ?? [];
  if (!zone || tabs.length < 2) return null;
  return <Tabs label={ZONES} tabs={tabs} selected={zone.name} onSelect={onZone} />;
}
