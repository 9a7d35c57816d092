import type { Client } from "ballworld";
import { Ball } from "../ui/icon";
import { LEADERBOARD_TITLE, Leaderboard } from "../ui/leaderboard";
import { shownName } from "../ui/names";
import { useLive } from "../ui/use-client";
import { t } from "./strings";

const MAX_NAMED = 16;

/** The leaderboard, in a scene that has points to win, and who is here. */
export function Standings({ client, scored }: { client: Client; scored: boolean }) {
  const totals = useLive(client, "totals");
  if (!totals) return null;
  const named = totals.present.slice(0, MAX_NAMED);
  return (
    <div class="standings card">
      {scored && (
        <section>
          <h2 class="eyebrow">{LEADERBOARD_TITLE}</h2>
          <Leaderboard leaders={totals.leaderboard} me={client.player?.id} />
        </section>
      )}
      <section>
        <h2 class="eyebrow">{t.here(totals.viewers)}</h2>
        <ul class="present">
          {named.map(({ id, name, color }) => (
            <li key={id} class="badge">
              <Ball color={color} />
              <bdi class="truncate">{shownName(name)}</bdi>
            </li>
          ))}
          {totals.viewers > MAX_NAMED && (
            <li class="badge">{t.more(totals.viewers - named.length)}</li>
          )}
        </ul>
      </section>
    </div>
  );
}
