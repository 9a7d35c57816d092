import type { Client, Zone } from "ballworld";
import { useEffect, useMemo, useState } from "preact/hooks";
import { useLive } from "../ui/use-client";

export const sum = (values: readonly number[]) => values.reduce((total, each) => total + each, 0);

/** The chance of each number of right turns in `rows`. */
export function binomial(rows: number, p: number): number[] {
  let chances = [1];
  for (let row = 0; row < rows; row++) {
    const above = chances;
    chances = [...above, 0].map((chance, k) => chance * (1 - p) + (above[k - 1] ?? 0) * p);
  }
  return chances;
}

/** A Galton zone's settings, which the server always fills in. */
export function galtonOf(zone: Zone): { rows: number; p: number } {
  return { rows: zone.geometry.slots.length - 1, p: zone.p ?? 0.5 };
}

const RETRY_MS = 5000;
/** An aim must rest for this long to be measured, since each new one costs the server. */
const REST_MS = 300;
/** A drop's entry varies by one such step anyway, and a room then shares its measurements. */
const AIMS_PER_SPACING = 5;

/** The nearest aim to `x` that is worth measuring; undefined for the centre. */
export function measuredAim({ width, board }: Zone, x: number): number | undefined {
  if (!board?.spacing) return undefined;
  const step = board.spacing / AIMS_PER_SPACING;
  const steps = Math.round((x - width / 2) / step);
  return steps === 0 ? undefined : Math.round(width / 2 + steps * step);
}

export interface Odds {
  chances: number[];
  /** The aim that they are for, unless it is the board's own. */
  x?: number;
}

/**
 * Each slot's chance: the binomial on a Galton board, or else as the server measured it from `x`.
 * Those of the last aim stand until the new ones arrive.
 */
export function useOdds(
  client: Client,
  zone: Zone,
  wanted: boolean,
  x: number | undefined,
): Odds | undefined {
  const [measured, setMeasured] = useState<Odds & { zone: Zone }>();
  const live = useLive(client, "connection") === "live";
  const latest = measured?.zone === zone ? measured : undefined;
  const known = latest !== undefined && latest.x === x;
  useEffect(() => {
    if (!wanted || !live || known || !zone.board) return;
    let current = true;
    const ask = () =>
      client.api.odds({ zone: zone.name, x }).then(
        ({ slots, drops }) => {
          if (current) setMeasured({ zone, x, chances: slots.map((count) => count / drops) });
        },
        () => {
          if (current) timer = window.setTimeout(ask, RETRY_MS * (1 + Math.random()));
        },
      );
    let timer = window.setTimeout(ask, latest ? REST_MS : 0);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [client, zone, wanted, live, known, x]);

  return useMemo(() => {
    if (!wanted) return undefined;
    if (zone.rule !== "galton") return latest;
    const { rows, p } = galtonOf(zone);
    return { chances: binomial(rows, p) };
  }, [zone, wanted, latest]);
}

/** Landings in each slot of `zone`, if the latest totals are for a board of this shape. */
export function countsOf(client: Client, zone: Zone): number[] {
  const { slots } = zone.geometry;
  const counts = client.totals?.zones.find(({ name }) => name === zone.name)?.slots;
  return counts?.length === slots.length ? counts : slots.map(() => 0);
}
