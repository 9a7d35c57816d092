import type { Drop, Spawn, Zone } from "../../../js/src/messages.ts";

export interface StageProps<Client> {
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
  /** Draws velocity arrows. The connection must be subscribed to velocities. */
  arrows?: boolean;
  /** Draws the path of one ball: the viewer's latest, or else anyone's. */
  trace?: boolean;
  sound?: boolean;
}
