import { localize } from "./i18n";

const CHINESE_ROLES = new Map([
  ["Host", "主持人"],
  ["Anonymous", "匿名"],
]);

/** A player's name for the reader. The server gives its default names in English. */
export const shownName = localize(
  (name: string) => name,
  (name) => CHINESE_ROLES.get(name) ?? name.replace(/^Player (\d+)$/, "玩家 $1"),
);
