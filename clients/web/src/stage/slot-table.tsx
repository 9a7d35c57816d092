import type { Client, Zone } from "ballworld";
import { useLive } from "../ui/use-client";
import { countsOf } from "./odds";
import { percent, t, zoneTitle } from "./strings";

/** A longer table helps nobody, and costs a row of elements for each slot. */
const MAX_ROWS = 100;

/** The slots in words, for those who cannot see the canvas. */
export function SlotTable(props: { client: Client; zone: Zone; odds: number[] | undefined }) {
  const { client, zone, odds } = props;
  useLive(client, "totals");
  const counts = countsOf(client, zone);
  const galton = zone.rule === "galton";
  return (
    <div class="visually-hidden">
      <table>
        <caption>{t.slots(zoneTitle(zone))}</caption>
        <thead>
          <tr>
            <th scope="col">{t.slot}</th>
            <th scope="col">{t.landed}</th>
            {odds && <th scope="col">{t.odds}</th>}
            {!galton && <th scope="col">{t.prize}</th>}
          </tr>
        </thead>
        <tbody>
          {zone.geometry.slots.slice(0, MAX_ROWS).map(({ x, points, label }, index) => (
            <tr key={x}>
              <th scope="row">{galton ? index : index + 1}</th>
              <td>{counts[index]}</td>
              {odds && <td>{percent(odds[index])}</td>}
              {!galton && <td>{`${label} ${t.points(points)}`.trim()}</td>}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
