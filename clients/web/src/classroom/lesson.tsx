import "./classroom.css";
import type { Client, Zone } from "ballworld";
import type { Aids } from "../stage/props";
import { useLive } from "../ui/use-client";
import { CollisionControls, CollisionReadout } from "./collisions";
import { GaltonControls, GaltonReadout } from "./galton";
import { t } from "./strings";

export interface LessonProps {
  client: Client;
  zone: Zone;
  /** Pass these on to the zone's `Stage`. */
  aids: Aids;
  onAids: (aids: Aids) => void;
}

export function hasLesson(zone: Zone): boolean {
  return zone.rule !== "encounter" && !zone.board;
}

/** A zone's readouts, and for the host the controls that go with them. */
export function Lesson(props: LessonProps) {
  const { client, zone } = props;
  const host = useLive(client, "player")?.role === "host";
  if (!hasLesson(zone)) return null;
  const galton = zone.rule === "galton";
  const Readout = galton ? GaltonReadout : CollisionReadout;
  const Controls = galton ? GaltonControls : CollisionControls;
  return (
    <section class="lesson" aria-label={galton ? t.chance : t.collisions}>
      <Readout {...props} />
      {host && (
        <div class="lesson lesson-host">
          <h2 class="eyebrow">{t.teacher}</h2>
          <Controls client={client} zone={zone} />
        </div>
      )}
    </section>
  );
}
