import type { Client, Drop, Spawn, Zone } from "ballworld";

/** What a lesson adds to the picture. */
export interface Aids {
  /** Velocity arrows. The connection must be subscribed to velocities. */
  arrows?: boolean;
  /** The path of one ball: the viewer's own if there is one, or else anyone's. */
  trace?: boolean;
}

export interface StageProps extends Aids {
  client: Client;
  zone: Zone;
  /** Makes the zone playable by pointer and keyboard. */
  onCommand?: (command: Drop | Spawn) => void;
  /** Text sized for the back of a room. */
  large?: boolean;
  /** No backdrop and no controls, for laying over video. */
  transparent?: boolean;
  /** Keeps the viewer's own ball in the middle of a world too big to show whole. */
  followOwn?: boolean;
  sound?: boolean;
}
