import type { Zone } from "ballworld";
import { counted, formatNumber, LANGUAGE, localize } from "../ui/i18n";

export const t = localize(
  {
    dropKeys: "Left and right arrows aim. Enter drops a ball.",
    spawnKeys: "Arrows move. Enter adds a ball. Shift and an arrow throws one.",
    zoomKeys: "Plus and minus zoom. Zero shows everything.",
    zoomIn: "Zoom in",
    zoomOut: "Zoom out",
    showAll: "Show everything",
    balls: (count: number) => counted(count, "ball"),
    landed: "Landed",
    odds: "Odds",
    oddsCentre: "Odds: lone ball, from the centre",
    oddsAimed: "Odds: lone ball, from your aim",
    oddsRandom: "Odds: lone ball, from anywhere",
    ideal: "Ideal binomial",
    slots: (zone: string) => `Slots of ${zone}`,
    slot: "Slot",
    prize: "Prize",
    points: (points: number) => `${points} ${Math.abs(points) === 1 ? "point" : "points"}`,
    you: "You",
  },
  {
    dropKeys: "用左右方向键瞄准，按回车键投球。",
    spawnKeys: "用方向键移动，按回车键放球，按 Shift 加方向键抛球。",
    zoomKeys: "按加号或减号缩放，按 0 显示全部。",
    zoomIn: "放大",
    zoomOut: "缩小",
    showAll: "显示全部",
    balls: (count) => `${formatNumber(count)} 个球`,
    landed: "落入数",
    odds: "概率",
    oddsCentre: "概率：单球从正中落下",
    oddsAimed: "概率：单球从瞄准处落下",
    oddsRandom: "概率：单球从随机位置落下",
    ideal: "理想二项分布",
    slots: (zone) => `${zone}的球槽`,
    slot: "球槽",
    prize: "奖励",
    points: (points) => `${points} 分`,
    you: "你",
  },
);

const BUILT_IN_TITLES = new Map(
  Object.entries(
    localize(
      {
        plinko: "Plinko",
        bounce: "Bounce",
        encounter: "Encounter",
        galton: "Galton board",
        pit: "Ball pit",
        storm: "Storm",
      },
      {
        plinko: "弹珠钉板",
        bounce: "弹跳",
        encounter: "相遇",
        galton: "高尔顿板",
        pit: "球池",
        storm: "风暴",
      },
    ),
  ),
);

export function zoneTitle({ name }: Pick<Zone, "name">): string {
  return BUILT_IN_TITLES.get(name) ?? name;
}

const compact = new Intl.NumberFormat(LANGUAGE, { notation: "compact" });

/** A number for a narrow slot: exact up to 9999. */
export function brief(value: number): string {
  return Math.abs(value) < 10_000 ? String(value) : compact.format(value);
}

export function percent(chance: number): string {
  if (chance > 0 && chance < 0.001) return "<0.1%";
  return `${(100 * chance).toFixed(chance > 0 && chance < 0.0995 ? 1 : 0)}%`;
}
