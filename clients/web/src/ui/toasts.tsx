import { useLayoutEffect, useState } from "preact/hooks";
import { Icon, type IconName } from "./icon";
import { explain } from "./refusals";

type Tone = "good" | "danger";

interface Toast {
  text: string;
  tone: Tone;
}

const ICONS: Record<Tone, IconName> = {
  good: "check",
  danger: "alert",
};
const MAX_TOASTS = 3;
const BASE_MS = 2500;
const READING_MS_PER_CHARACTER = 50;

let show: ((toast: Toast) => void) | undefined;

/** Shows a line for a few seconds, and reads it out. Repeating it keeps it up for longer. */
export function toast(text: string, tone: Tone): void {
  show?.({ text, tone });
}

/** Says why a command or request failed: `client.drop().catch(toastFailure)`. */
export function toastFailure(failure: unknown): void {
  toast(explain(failure), "danger");
}

export function Toasts() {
  const [toasts, setToasts] = useState<Toast[]>([]);
  useLayoutEffect(() => {
    show = (added) => {
      setToasts((all) =>
        [...all.filter((old) => old.text !== added.text), added].slice(-MAX_TOASTS),
      );
      setTimeout(
        () => setToasts((all) => all.filter((old) => old !== added)),
        BASE_MS + added.text.length * READING_MS_PER_CHARACTER,
      );
    };
  }, []);
  return (
    <div class="toasts" role="status" aria-atomic="false">
      {toasts.map(({ text, tone }) => (
        <p key={text} class={`toast toast-${tone}`}>
          <Icon name={ICONS[tone]} />
          {text}
        </p>
      ))}
    </div>
  );
}
