import { useEffect, useState } from "preact/hooks";
import { type ZoneChoice, ZoneTabs } from "../event/shown-zone";
import { Button } from "../ui/button";
import { localize } from "../ui/i18n";

const FULLSCREEN = localize("Full screen", "全屏");
const IDLE_MS = 3000;

function usePointerMoving(): boolean {
  const [moving, setMoving] = useState(false);
  useEffect(() => {
    let timer: number | undefined;
    const wake = () => {
      setMoving(true);
      clearTimeout(timer);
      timer = window.setTimeout(() => setMoving(false), IDLE_MS);
    };
    addEventListener("pointermove", wake);
    return () => removeEventListener("pointermove", wake);
  }, []);
  return moving;
}

/** Browsers offer this on HTTPS and localhost, may refuse it, and drop it when the tab is hidden. */
function useDisplayAwake(): void {
  useEffect(() => {
    const hold = () => navigator.wakeLock?.request().catch(() => {});
    hold();
    document.addEventListener("visibilitychange", hold);
    return () => document.removeEventListener("visibilitychange", hold);
  }, []);
}

function toggleFullscreen(): void {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}

/** For whoever sets up the projector: in sight only while the pointer moves or they have focus. */
export function Controls(choice: ZoneChoice) {
  useDisplayAwake();
  return (
    <div class={usePointerMoving() ? "screen-controls" : "screen-controls idle"}>
      <ZoneTabs {...choice} />
      {document.fullscreenEnabled && (
        <Button icon="expand" label={FULLSCREEN} onClick={toggleFullscreen} />
      )}
    </div>
  );
}
