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

/** Each slot's chance: the binomial on a Galton board, or else as the server measured it. */
export function useOdds(client: Client, zone: Zone, wanted: boolean): number[] | undefined {
  const [measured, setMeasured] = useState<{ zone: Zone; chances: number[] }>();
  const live = useLive(client, "connection") === "live";
  const known = measured?.zone === zone;
  useEffect(() => {
    if (!wanted || !live || known || !zone.board) return;
    let timer: number | undefined;
    let current = true;
    const ask = () =>
      client.api.odds({ zone: zone.name }).then(
        ({ slots, drops }) => {
          if (current) setMeasured({ zone, chances: slots.map((count) => count / drops) });
        },
        () => {
          if (current) timer = window.setTimeout(ask, RETRY_MS * (1 + Math.random()));
        },
      );
    ask();
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [client, zone, wanted, live, known]);

  return useMemo(() => {
    if (!wanted) return undefined;
    if (zone.rule !== "galton") return known ? measured.chances : undefined;
    const { rows, p } = galtonOf(zone);
    return binomial(rows, p);
  }, [zone, wanted, known, measured]);
}

/** Landings in each slot of `zone`, if the latest totals are for a board of this shape. */
export function countsOf(client: Client, zone: Zone): number[] {
  const { slots } = zone.geometry;
  const counts = client.totals?.zones.find(({ name }) => name === zone.name)?.slots;
  return counts?.length === slots.length ? counts : slots.map(() => 0);
}
