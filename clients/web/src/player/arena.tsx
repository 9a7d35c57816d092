import type { Client, Drop, Spawn, Zone } from "ballworld";
import { useCallback } from "preact/hooks";
import { hasLesson } from "../classroom/lesson";
import { CROWD } from "../stage/director";
import { sum } from "../stage/odds";
import type { StageProps } from "../stage/props";
import { Stage } from "../stage/stage";
import { zoneTitle } from "../stage/strings";
import { isRaffleBoard, takesDrops } from "../stage/zones";
import { Button } from "../ui/button";
import { order } from "../ui/order";
import { t } from "./strings";

interface ArenaProps {
  client: Client;
  zones: Zone[];
  stageProps: (zone: Zone) => Partial<StageProps>;
  /** The zone whose lesson tools are open. */
  studying: string | undefined;
  onStudy: (zone: string | undefined) => void;
}

/** Height over width, kept within what a column can sensibly hold. */
const tallness = ({ width, height }: Zone) => Math.min(Math.max(height / width, 0.25), 2.5);

/** Upright zones stand alone, and wide ones share a column in pairs. */
function inColumns(zones: Zone[]): Zone[][] {
  const columns: Zone[][] = [];
  for (const zone of zones) {
    const last = columns.at(-1);
    const pairs =
      zones.length > 2 && last?.length === 1 && tallness(last[0]) < 1 && tallness(zone) < 1;
    if (pairs) last.push(zone);
    else columns.push([zone]);
  }
  return columns;
}

function hintFor(zone: Zone): string {
  if (takesDrops(zone)) return t.dropHint;
  // A crowd opens zoomed in, where a drag pans.
  return zone.rule === "encounter" || (zone.count ?? 0) > CROWD ? t.glideHint : t.spawnHint;
}

/** The zones in view, as large as they fit. */
export function Arena({ client, zones, stageProps, studying, onStudy }: ArenaProps) {
  const play = useCallback((command: Drop | Spawn) => order(client, command), [client]);
  const columns = inColumns(zones);
  const aspects = columns.map((column) => 1 / sum(column.map(tallness)));
  return (
    <div class="arena">
      <div class="arena-row" style={{ "--aspect": zones.length > 1 ? sum(aspects) : undefined }}>
        {columns.map((column, index) => (
          <div key={column[0].name} class="arena-column" style={{ flexGrow: 100 * aspects[index] }}>
            {column.map((zone) => (
              <section key={zone.name} class="zone" style={{ flexGrow: 100 * tallness(zone) }}>
                <header>
                  <h2 class="truncate">{zoneTitle(zone)}</h2>
                  {!isRaffleBoard(client.raffle, zone) && (
                    <p class="muted truncate">{hintFor(zone)}</p>
                  )}
                  {hasLesson(zone) && zone.rule !== "galton" && (
                    <Button
                      kind="quiet"
                      size="small"
                      icon="chart"
                      label={t.lesson}
                      aria-pressed={zone.name === studying}
                      onClick={() => onStudy(zone.name === studying ? undefined : zone.name)}
                    >
                      <span>{t.lesson}</span>
                    </Button>
                  )}
                </header>
                <Stage client={client} zone={zone} onCommand={play} {...stageProps(zone)} />
              </section>
            ))}
          </div>
        ))}
      </div>
    </div>
  );
}
