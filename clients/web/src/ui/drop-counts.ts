import { formatNumber } from "./i18n";

/** The sizes of drop that the pages offer. */
export const DROP_COUNTS = [1, 10, 100, 10_000];

/** Those as a select's options, with the current limit among them whatever it is. */
export function dropCountsWith(current: number): [number, string][] {
  const counts = [...new Set([...DROP_COUNTS, current])].sort((a, b) => a - b);
  return counts.map((count) => [count, formatNumber(count)]);
}
