import { useState } from "preact/hooks";
import { useDrawnRaffle } from "../../stage/drawn-raffle";
import { localize } from "../../ui/i18n";
import type { PanelProps } from "../parts";
import { Running } from "./running";
import { Setup } from "./setup";

const STEPS = localize(["Prizes", "Entries", "Draw", "Winners"], ["奖品", "报名", "开奖", "获奖"]);
const REPEATED = localize(
  "Each line is one entry, so these names have more than one chance. If that is a slip, abandon the raffle and mend the list:",
  "每行算一次报名，因此以下名字有多次机会。如属失误，请放弃本次抽奖并修改名单：",
);
const STEP_OF = { none: 0, open: 1, closed: 1, countdown: 2, falling: 2, finished: 3 };

export function RafflePanel({ client }: PanelProps) {
  const raffle = useDrawnRaffle(client);
  const [repeated, setRepeated] = useState<string[]>([]);
  const current = STEP_OF[raffle?.phase ?? "none"];
  return (
    <>
      <ol class="steps">
        {STEPS.map((step, index) => (
          <li key={step} aria-current={index === current ? "step" : undefined}>
            {step}
          </li>
        ))}
      </ol>
      {/* Kept mounted, so that a raffle abandoned over a slip need not be typed again. */}
      <div hidden={raffle !== null}>
        <Setup client={client} onRepeated={setRepeated} />
      </div>
      {raffle?.entry === "list" && raffle.phase === "closed" && repeated.length > 0 && (
        <p class="alert" role="alert">{`${REPEATED} ${repeated.join(", ")}`}</p>
      )}
      {raffle && <Running client={client} raffle={raffle} />}
    </>
  );
}
