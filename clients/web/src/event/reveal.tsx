import type { Winner } from "ballworld";
import { useEffect, useState } from "preact/hooks";
import { partyColor, RAFFLE_WORDS, Winners } from "./raffle-parts";

const PODIUM_PLACES = 3;
const PLACES_PER_PAGE = 9;
const PAGE_MS = 7000;
const CONFETTI = Array.from({ length: 48 }, (_, index) => ({
  "--across": String(Math.random()),
  "--lag": String(Math.random()),
  "--turn": String(Math.random() * 2 - 1),
  "--hue": partyColor(index),
}));

/** How long it takes to show every winner once. */
export function revealMs(winners: Winner[]): number {
  return Math.ceil(winners.length / PLACES_PER_PAGE) * PAGE_MS;
}

/** The winners, on a podium or, when there are more, a page at a time. */
export function Reveal({ winners }: { winners: Winner[] }) {
  const [turns, setTurns] = useState(0);
  const pages = Math.ceil(winners.length / PLACES_PER_PAGE);
  useEffect(() => {
    if (pages < 2) return;
    const timer = setInterval(() => setTurns((old) => old + 1), PAGE_MS);
    return () => clearInterval(timer);
  }, [pages]);
  const first = (turns % pages) * PLACES_PER_PAGE;

  return (
    <section class={`reveal ${winners.length <= PODIUM_PLACES ? "podium" : "roll"}`}>
      <div key={winners.map(({ ball }) => ball).join()} class="confetti">
        {CONFETTI.map((style, index) => (
          <i key={index} style={style} />
        ))}
      </div>
      <h2>{RAFFLE_WORDS.winners(winners.length)}</h2>
      <div aria-live="polite">
        <Winners winners={winners.slice(first, first + PLACES_PER_PAGE)} />
      </div>
    </section>
  );
}
