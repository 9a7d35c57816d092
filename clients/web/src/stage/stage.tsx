import "./stage.css";
import type { Zone } from "ballworld";
import { useEffect, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../ui/button";
import { useTheme } from "../ui/theme";
import { useLive } from "../ui/use-client";
import { useMediaQuery } from "../ui/use-media-query";
import { ZOOM_STEP } from "./input";
import { measuredAim, type Odds, useOdds } from "./odds";
import { Picture, type Settings } from "./picture";
import type { StageProps } from "./props";
import { SlotTable } from "./slot-table";
import { t, zoneTitle } from "./strings";
import { isRaffleBoard, takesDrops } from "./zones";

function oddsLegend(zone: Zone, { x }: Odds): string {
  if (zone.rule === "galton") return t.ideal;
  if (x !== undefined) return t.oddsAimed;
  return zone.board?.aim === "random" ? t.oddsRandom : t.oddsCentre;
}

/** Draws one zone, as large as fits in its parent. */
export function Stage(props: StageProps) {
  const { client, zone, onCommand, large, transparent, followOwn, arrows, trace, sound } = props;
  const surface = useRef<HTMLDivElement>(null);
  const picture = useRef<Picture | null>(null);
  const [zoomable, setZoomable] = useState(false);
  const [aim, setAim] = useState<number>();
  const keysId = useId();
  const raffle = isRaffleBoard(useLive(client, "raffle"), zone);
  const hasSlots = zone.geometry.slots.length > 0 && !raffle;
  const measured = useOdds(client, zone, hasSlots, aim);
  const odds = measured?.chances;
  const calm = useMediaQuery("(prefers-reduced-motion: reduce)");
  const theme = useTheme();
  // Moving to another screen changes the pixel ratio, and nothing else.
  const sameRatio = useMediaQuery(`(resolution: ${devicePixelRatio}dppx)`);
  const settings: Settings = { ...props, odds, raffle, calm };

  useLayoutEffect(() => {
    if (!surface.current) return;
    const made = new Picture(surface.current, settings, () => {
      setZoomable(made.camera.zoomable);
      setAim(made.playable ? measuredAim(zone, made.aim.at.x) : undefined);
    });
    picture.current = made;
    made.configure(settings);
    return () => made.close();
  }, [client, zone]);

  useEffect(() => {
    picture.current?.configure(settings);
  }, [onCommand, large, followOwn, arrows, trace, sound, odds, raffle, calm, theme, sameRatio]);

  const zoomBy = (factor: number) => () => {
    picture.current?.camera.zoomBy(factor);
    picture.current?.steered();
  };
  const playable = onCommand !== undefined;
  const keys = takesDrops(zone) ? t.dropKeys : t.spawnKeys;
  const access = playable
    ? ({ role: "application", tabIndex: 0, "aria-describedby": keysId } as const)
    : ({ role: "img" } as const);
  return (
    <div
      class={zone.board && !transparent ? "stage stage-cabinet" : "stage"}
      data-zone={zone.name}
      data-transparent={transparent}
      data-steerable={playable || zoomable}
    >
      <div class="stage-panel">
        {hasSlots && (
          <p class="stage-legend">
            <span class="stage-key-bar">{t.landed}</span>
            {measured && <span class="stage-key-odds">{oddsLegend(zone, measured)}</span>}
          </p>
        )}
      </div>
      <div ref={surface} class="stage-surface" {...access} {...{ "aria-label": zoneTitle(zone) }} />
      {playable && (
        <p id={keysId} class="stage-keys">
          {zoomable ? `${keys} ${t.zoomKeys}` : keys}
        </p>
      )}
      {zoomable && !transparent && !large && (
        <div class="stage-zoom">
          <Button size="small" icon="plus" label={t.zoomIn} onClick={zoomBy(ZOOM_STEP)} />
          <Button size="small" icon="minus" label={t.zoomOut} onClick={zoomBy(1 / ZOOM_STEP)} />
          <Button size="small" icon="expand" label={t.showAll} onClick={zoomBy(0)} />
        </div>
      )}
      {hasSlots && <SlotTable client={client} zone={zone} odds={odds} />}
    </div>
  );
}
