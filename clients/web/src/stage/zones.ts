// Facts about scenes and zones that several pages need.
import type { Raffle, Scene, SceneFile, Zone } from "ballworld";

export const takesDrops = (zone: Zone) => zone.geometry.mouth !== undefined;

/** Whether `zone` is, for now, the board of a raffle's countdown or fall. */
export function isRaffleBoard(raffle: Raffle | null, zone: Zone): boolean {
  return raffle?.zone === zone.name && (raffle.phase === "countdown" || raffle.phase === "falling");
}

export function fileOf({ name, zones }: Scene): SceneFile {
  return { name, zones: zones.map(({ geometry: _, ...zone }) => zone) };
}
