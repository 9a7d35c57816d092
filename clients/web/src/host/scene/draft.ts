import type { BallworldError, Board, Client, Scene, SceneFile, ZoneFile } from "ballworld";
import { useEffect, useState } from "preact/hooks";

const TYPING_PAUSE_MS = 250;

// The room that the built-in board has around its pegs, in peg spacings.
const SPARE_COLUMNS = 3;
const SPARE_ROWS = 26 / 3;

/** Changes a zone's board, and resizes the zone along each side that the change affects. */
export function withBoard(zone: ZoneFile, change: Board): ZoneFile {
  const board = { ...zone.board, ...change };
  const side = (lines: "columns" | "rows", spare: number, old: number) => {
    const [count, spacing] = [board[lines], board.spacing];
    const affected = lines in change || "spacing" in change;
    return affected && count && spacing ? Math.round((count + spare) * spacing) : old;
  };
  const width = side("columns", SPARE_COLUMNS, zone.width);
  return { ...zone, board, width, height: side("rows", SPARE_ROWS, zone.height) };
}

/** `zone`, under a name that no zone of `scene` has. */
export function renamedFor(scene: SceneFile, zone: ZoneFile): ZoneFile {
  let name = zone.name;
  for (let copy = 2; scene.zones.some((other) => other.name === name); copy++) {
    name = `${zone.name} ${copy}`;
  }
  return { ...zone, name };
}

export interface Verdict {
  /** The draft that this is about. */
  draft?: SceneFile;
  /** The latest draft that was accepted, with its defaults and geometry. */
  scene?: Scene;
  fault?: BallworldError;
}

/** Has the server check each draft, so that the rules for a scene live in one place. */
export function useVerdict(client: Client, draft: SceneFile | undefined): Verdict {
  const [verdict, setVerdict] = useState<Verdict>({});
  useEffect(() => {
    if (!draft) return setVerdict({});
    let current = true;
    const check = () =>
      client.api.checkScene(JSON.stringify(draft)).then(
        (scene) => current && setVerdict({ draft, scene }),
        (fault) => current && setVerdict(({ scene }) => ({ draft, scene, fault })),
      );
    const timer = setTimeout(check, TYPING_PAUSE_MS);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [client, draft, client.connection]);
  return verdict;
}
