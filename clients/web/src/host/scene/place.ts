import type { SceneFile } from "ballworld";
import { zoneTitle } from "../../stage/strings";
import { t } from "./strings";

/** A path such as `zones[0].board.spacing` in the form's own words: "Plinko › Peg spacing". */
export function placeOf(path: string, scene: SceneFile): string {
  if (path === "name") return t.sceneName;
  const [, index, within = ""] = /^zones\[(\d+)\]\.?(.*)/.exec(path) ?? [];
  const zone = scene.zones[Number(index)];
  if (!zone) return path;
  return [zoneTitle(zone), fieldOf(within)].filter(Boolean).join(" › ");
}

function fieldOf(path: string): string {
  const [, slot, part] = /^board\.slots\[(\d+)\]\.(points|label)$/.exec(path) ?? [];
  if (slot) return t.ofSlot(t[part as "points" | "label"], Number(slot) + 1);
  const [, key = "", end = 1] = /^(?:board\.)?(\w+)(?:\[([01])\])?$/.exec(path) ?? [];
  const labels: Record<string, unknown> = { ...t, ...t.groups };
  const label = key === "radius" || key === "speed" ? t[key][Number(end)] : labels[key];
  return typeof label === "string" ? label : path;
}
